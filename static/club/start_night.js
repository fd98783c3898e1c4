// Helps for the forms that start a night and change its rules. They work without this script.
import { showSettingsThatApply } from "../setup/applying.js";
import { find, findAll } from "../shared/dom.js";
import { keepNames, tick } from "./typed_names.js";

const form = find("#setup");

showSettingsThatApply(form);
findAll("#new_names").forEach(keepNames);
for (const button of findAll("#last-players")) {
  button.addEventListener("click", () => tick(form, button.value.split(" ")));
  button.hidden = false;
}
