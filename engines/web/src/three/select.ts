import type { Selected } from "../index.js";
import type { Mirror } from "./mirror.js";
import type { Slot } from "./parts/part.js";
import type { Selection } from "./results.js";

/** Gathers the core's things by object and instance. With `enclosed`, all of a mesh's or a line's must be there. */
export function selectionsOf(mirror: Mirror, selected: Selected[], enclosed: boolean): Selection[] {
  const ids = new Set(selected.map(({ id }) => id));
  const bySlot = new Map<Slot, Selection | null>();
  const selections: Selection[] = [];
  for (const { id, index } of selected) {
    const slot = mirror.slotOf(id) as Slot;
    const { part } = slot;
    if (!bySlot.has(slot)) {
      const siblings = part.siblingsOf(slot);
      const counts = !enclosed || siblings.every((each) => !each.isFilled || ids.has(each.id));
      const selection = counts ? { ...part.subjectOf(slot), indices: null } : null;
      for (const each of siblings) bySlot.set(each, selection);
      if (selection) selections.push(selection);
    }
    const [selection, vertex] = [bySlot.get(slot), part.indexOf(slot, index)];
    if (!selection || vertex === null) continue;
    selection.indices ??= [];
    selection.indices.push(vertex);
  }
  return selections;
}
