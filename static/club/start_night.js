// The forms that start a night and change its rules. The rules are chosen in the screen's own form.
import { keepCatalogue, useKeptCatalogue } from "../shared/catalogue.js";
import { find, findAll } from "../shared/dom.js";
import { useSamples } from "../shared/i18n.js";
import { RulesDraft } from "../play/rules_form/rules_draft.js";
import { savedRulesView, settingsView, waysView } from "../play/rules_form/rules_view.js";
import { afterEachEvent, patch } from "../play/views/element.js";
import { showFirstFault } from "../play/views/fields.js";
import { keepNames, tick } from "./typed_names.js";

const form = find("#night");

/** @param {HTMLElement} root */
function offerRules(root) {
  const { rules, saved, currency, samples } = JSON.parse(String(root.dataset.facts));
  useKeptCatalogue();
  useSamples(samples);
  const draft = new RulesDraft({ rules, players: 2 }, { currency, isFixed: true });
  const render = () => {
    const parts = [savedRulesView(draft, saved), waysView(draft, ({ players }) => players === 2), ...settingsView(draft, { needsEnd: true })];
    patch(root, parts.filter((part) => typeof part === "object" && part !== null));
  };
  form.addEventListener("submit", (/** @type {SubmitEvent} */ event) => {
    form.elements.rules.value = JSON.stringify(draft.rules);
    form.elements.currency.value = draft.currency ?? form.elements.currency.value;
    if (draft.check() && !draft.way.isRunningTally) return;
    event.preventDefault();
    render();
    showFirstFault(root);
  });
  afterEachEvent(render);
  render();
}

for (const root of findAll("#rules-form")) keepCatalogue(document.documentElement).then(() => offerRules(root));
findAll("#new_names").forEach(keepNames);
for (const button of findAll("#last-players")) {
  button.addEventListener("click", () => tick(form, button.value.split(" ")));
  button.hidden = false;
}
