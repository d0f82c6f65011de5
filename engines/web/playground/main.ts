import { init } from "pickwise";
import { arena } from "./scenes/arena/index.js";
import { building } from "./scenes/building/index.js";
import { laser } from "./scenes/laser/index.js";
import { planets } from "./scenes/planets/index.js";
import { scan } from "./scenes/scan/index.js";
import { stealth } from "./scenes/stealth/index.js";
import { element } from "./shell/dom.js";
import { type Demo, Shell } from "./shell/shell.js";

const demos: Demo[] = [building, laser, planets, arena, stealth, scan];
const main = document.querySelector("main") as HTMLElement;
const links = demos.map(({ name }) => element("a", { href: `#${name.toLowerCase()}` }, name));
document.querySelector("nav")?.append(...links);

let shell: Shell | null = null;
let shown: Demo | null = null;

function show(): void {
  const chosen = Math.max(
    0,
    links.findIndex((link) => link.hash === location.hash),
  );
  for (const [place, link] of links.entries()) link.ariaCurrent = place === chosen ? "page" : null;
  const demo = demos[chosen] as Demo;
  document.title = `${demo.name} · pickwise playground`;
  shell?.close();
  shown = demo;
  try {
    shell = new Shell(main, demo);
  } catch (error) {
    refuse(error);
  }
}

function refuse(error: unknown): void {
  main.replaceChildren(element("aside", { role: "alert" }, `The playground cannot start: ${error}`));
}

// Files may be dropped on any scene. A model goes to the building, unless it is dropped on the scan.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  const isModel = shown !== scan && files.every(({ name }) => /\.(glb|gltf)$/i.test(name));
  if (shown !== (isModel ? building : scan)) {
    history.pushState(null, "", isModel ? "#building" : "#scan");
    show();
  }
  shell?.onFiles(files);
});

init().then(() => {
  addEventListener("hashchange", show);
  show();
}, refuse);
