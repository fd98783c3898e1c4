// What is not saved yet, and why.
import { append, find, write } from "../shared/dom.js";
import { describeScored } from "./words.js";

export function drawWaiting({ game, notice, trouble, gone, undone }, entries) {
  const waiting = entries.filter((entry) => !entry.withdrawn);
  fill(find("#waiting"), "li", waiting.map((entry) => {
    return { className: "waiting", textContent: `Not saved yet: ${describeScored(game, entry)}` };
  }));

  const refusal = entries[0]?.refusal;
  const choices = refusal?.choices || [["Discard mine", { withdrawn: true }], ["Try again", {}]];
  fill(find("#choices"), "button", choices.map(([label, changes]) => (
    { name: "choice", value: JSON.stringify(changes), textContent: label }
  )));

  const held = waiting.length ? " Entries wait on this phone, and the totals are provisional." : "";
  const lines = [notice, trouble && trouble + (held || " You can go on scoring.")];
  const text = gone ? gone + held : refusal ? refusal.message : lines.filter(Boolean).join("\n");
  write(find("#notice p"), text);
  find("#notice div").hidden = !text;
  find("#choices").hidden = !refusal || Boolean(gone);
  find("#notice").className = refusal ? "asking" : "";
  find("#redo").hidden = Boolean(refusal || gone) || !(undone || (game.redo && !entries.length));
}

// Left alone while nothing changes, so that a button never vanishes under a finger.
function fill(parent, tag, children) {
  const wanted = JSON.stringify(children);
  if (parent.drawn === wanted) return;
  parent.drawn = wanted;
  parent.textContent = "";
  for (const properties of children) append(parent, tag, properties);
}
