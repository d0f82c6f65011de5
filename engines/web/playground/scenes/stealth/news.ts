import type { AwarenessEvent, Meter } from "pickwise";

const WORDS = { noticed: "noticed something", lost: "lost you", forgotten: "went back to the round" };

/** What to tell the player, and whether it is an alarm. No milder news replaces an alarm that is still on. */
export function newsOf(meters: Meter[], events: AwarenessEvent[], isAtGem: boolean): [string, boolean] | null {
  const alarmed = meters.filter(({ stage }) => stage === "spotted").map(({ observer }) => observer + 1);
  if (alarmed.length > 0) {
    const who = `Guard${alarmed.length > 1 ? "s" : ""} ${new Intl.ListFormat("en").format(alarmed.map(String))}`;
    return [`${who} spotted you!${isAtGem ? " Shake them off before you take the gem" : ""}`, true];
  }
  if (isAtGem) return ["You have the gem. Once more?", false];
  const last = events.at(-1);
  return last && last.kind !== "spotted" ? [`Guard ${last.observer + 1} ${WORDS[last.kind]}`, false] : null;
}
