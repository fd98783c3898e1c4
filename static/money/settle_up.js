// After a tap on Paid, the next payment moves into its place. A double tap must not pay that too.
import { findAll } from "../shared/dom.js";

const DOUBLE_TAP_MILLISECONDS = 500;

for (const form of findAll(".payments")) {
  form.style.pointerEvents = "none";
  setTimeout(() => form.style.removeProperty("pointer-events"), DOUBLE_TAP_MILLISECONDS);
}
