import { findAll } from "../shared/dom.js";
import { followNight } from "./following.js";
import { keepNames } from "./typed_names.js";

followNight();
findAll("#new_names").forEach(keepNames);
