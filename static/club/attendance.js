import { find } from "../shared/dom.js";
import { keepNames } from "./typed_names.js";

keepNames(find("#new_names"));
