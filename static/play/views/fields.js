// The parts of a form.
import { h } from "./element.js";

/**
 * After a refusal, the first field with a fault gets the focus.
 * @param {() => unknown} submit
 * @param {(Child | Child[])[]} children
 */
export function formView(submit, ...children) {
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    await submit();
    requestAnimationFrame(() => showFirstFault(document.body));
  };
  return h("form", { class: "stack", key: "form", novalidate: true, autocomplete: "off", onsubmit }, ...children);
}

/** @param {HTMLElement} form */
export function showFirstFault(form) {
  const faulty = /** @type {HTMLElement | null} */ (form.querySelector("[aria-invalid]"));
  for (const details of form.querySelectorAll("details")) details.open ||= details.contains(faulty);
  (faulty ?? form.querySelector(".error"))?.scrollIntoView({ block: "center" });
  faulty?.focus({ preventScroll: true });
}

/**
 * @param {object} field
 * @param {string} field.name
 * @param {Child} field.label
 * @param {string | boolean} field.value A boolean makes it a checkbox.
 * @param {(value: any) => unknown} field.change
 * @param {string | null} [field.hint]
 * @param {string} [field.fault]
 * @param {string[][]} [field.options] Values with their labels, which make it a list.
 * @param {Record<string, any>} [attributes] The control's. With `rows` it is a text area.
 */
export function fieldView({ name, label, value, change, hint, fault, options }, attributes = {}) {
  const id = `field-${name}`;
  const described = { id, name, "aria-invalid": fault ? "true" : undefined, "aria-describedby": fault ? `${id}-fault` : undefined, ...attributes };
  const error = fault && h("p", { class: "error", id: `${id}-fault`, role: "alert" }, fault);
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => change(typeof value === "boolean" ? target.checked : target.value);
  if (typeof value === "boolean") {
    return h("div", { class: "full", key: id }, h("label", { class: "check" }, h("input", { ...described, type: "checkbox", checked: value, oninput }), label), error);
  }
  const choices = (options ?? []).map(([option, text]) => h("option", { value: option }, text));
  const tag = attributes.rows ? "textarea" : "input";
  const control = h(options ? "select" : tag, { ...described, value, oninput }, choices);
  return h("div", { class: fault || options ? "full" : undefined, key: id }, h("label", { for: id }, label, hint && h("small", {}, hint)), control, error);
}

/**
 * @param {Child | Child[]} summary
 * @param {(Child | Child[])[]} content
 */
export function disclosure(summary, ...content) {
  return h("details", {}, h("summary", {}, summary), h("div", { class: "stack" }, ...content));
}
