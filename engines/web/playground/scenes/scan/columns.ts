import { element } from "../../shell/dom.js";

/** A form that shows a table's first rows, and asks which columns are x, y and z. */
export async function columnChooser(file: File, choose: (columns: string) => void): Promise<HTMLFormElement> {
  const rows = (await file.slice(0, 2000).text()).split(/\r\n?|\n/).slice(0, 4);
  const count = Math.min(40, Math.max(3, ...rows.map((row) => row.trim().split(/[,;|\t]|\s+/).length)));
  const lists = ["x, or east", "y, or north", "z, or height"].map((name, axis) => {
    const list = element("select", { ariaLabel: name });
    for (let column = 1; column <= count; column++) list.add(new Option(`Column ${column}`, `${column}`));
    list.selectedIndex = axis + (count > 3 ? 1 : 0);
    return list;
  });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    choose(lists.map(({ value }) => value).join());
  };
  return element(
    "form",
    { onsubmit },
    element("p", {}, `Which columns of ${file.name} hold the position?`),
    element("pre", {}, rows.join("\n")),
    ...lists.map((list) => element("label", {}, list.ariaLabel ?? "", list)),
    element("button", {}, "Read it"),
  );
}
