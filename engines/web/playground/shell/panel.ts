import { element, write } from "./dom.js";

export interface Live<T> {
  readonly value: T;
}

export interface Row {
  name: string;
  colour?: string;
}

const TOKENS =
  /(?<comment>\/\/.*)|(?<string>"[^"]*")|(?<number>\b\d+(?:\.\d+)?)|(?<keyword>\b(?:const|await|new|for|of)\b)/g;

/** The column beside the stage: what the scene shows, its settings, its figures and its code. */
export class Panel {
  readonly root = element("aside");
  /** A mouse or a finger is done with a setting, so the keys can go back to the game. */
  onPointed: () => void = () => {};
  readonly #watchers: (() => void)[] = [];

  constructor() {
    let byPointer = false;
    this.root.addEventListener("keydown", () => {
      byPointer = false;
    });
    this.root.addEventListener("pointerdown", () => {
      byPointer = true;
    });
    for (const name of ["click", "change"]) {
      this.root.addEventListener(name, ({ target }) => {
        // A list closes when it loses the focus, and code is there to be selected.
        const isDone = name === "change" || (target as Element).matches("input, button");
        if (byPointer && isDone && !(target as Element).closest("form")) this.onPointed();
      });
    }
  }

  /** Calls `watcher` now, and after every change to a setting. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  heading(text: string): void {
    this.root.append(element("h3", {}, text));
  }

  slider(name: string, value: number, [min, max, step]: [number, number, number], unit = ""): Live<number> {
    const input = element("input", {
      type: "range",
      min: `${min}`,
      max: `${max}`,
      step: `${step}`,
      value: `${value}`,
      ariaLabel: name,
    });
    const shown = element("output", { ariaHidden: "true" });
    this.watch(() => write(shown, input.value + unit));
    return this.#add(name, input, () => input.valueAsNumber, shown);
  }

  toggle(name: string, checked: boolean): Live<boolean> {
    const input = element("input", { type: "checkbox", checked });
    return this.#add(name, input, () => input.checked);
  }

  choice<T extends string>(name: string, options: Record<T, string>): Live<T> {
    const select = element("select", { ariaLabel: name });
    for (const [value, text] of Object.entries<string>(options)) select.add(new Option(text, value));
    return this.#add(name, select, () => select.value as T);
  }

  button(name: string, onclick: () => void): HTMLButtonElement {
    return this.root.appendChild(element("button", { type: "button", onclick }, name));
  }

  files(name: string, take: (files: File[]) => void): void {
    const input = element("input", { type: "file", multiple: true });
    input.onchange = () => {
      if (input.files?.length) take([...input.files]);
      input.value = "";
    };
    this.root.append(element("label", {}, name, input));
  }

  /** Gives the function that fills a row's cells. */
  table(headings: string[], rows: readonly Row[]): (row: number, ...cells: (string | number)[]) => void {
    const body = element("tbody");
    const cells = rows.map(({ name, colour }) => {
      const head = element("th", { scope: "row", className: colour ? "dot" : "" }, name);
      head.style.setProperty("--dot", colour ?? null);
      const row = headings.slice(1).map(() => element("td", {}, "–"));
      body.append(element("tr", {}, head, ...row));
      return row;
    });
    const top = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
    this.root.append(element("table", {}, element("thead", {}, top), body));
    return (row, ...texts) => {
      for (const [column, cell] of cells[row]?.entries() ?? []) write(cell, `${texts[column] ?? "–"}`);
    };
  }

  /** Shows code that follows the settings. */
  code(source: () => string): void {
    const block = element("pre", { tabIndex: 0 });
    this.heading("The code");
    this.root.append(block);
    this.watch(() => block.replaceChildren(...highlighted(source().trim())));
  }

  #add<T>(name: string, input: HTMLElement, read: () => T, ...after: HTMLElement[]): Live<T> {
    this.root.append(element("label", {}, name, input, ...after));
    const live = { value: read() };
    input.addEventListener("input", () => {
      live.value = read();
      for (const watcher of this.#watchers) watcher();
    });
    return live;
  }
}

function* highlighted(source: string): Generator<Node | string> {
  let done = 0;
  for (const token of source.matchAll(TOKENS)) {
    const className = Object.entries(token.groups ?? {}).find(([, text]) => text)?.[0];
    yield source.slice(done, token.index);
    yield element("span", { className }, token[0]);
    done = token.index + token[0].length;
  }
  yield source.slice(done);
}
