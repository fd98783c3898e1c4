// Views describe elements as plain values, and `patch` makes the page match. It changes only what
// differs, so that a key stays under the finger and a screen reader does not repeat itself.

const SVG_TAGS = ["svg", "line", "path", "polyline", "rect", "text"];
/** On a field these are set as properties, because once someone has typed, the attribute has no effect. */
const TYPED_IN = ["value", "checked"];

/** @type {WeakMap<Node, View>} */
const renderedAs = new WeakMap();

/** @type {() => void} */
let afterEvent = () => {};

/** @param {() => void} render Called after each handler. */
export function afterEachEvent(render) {
  afterEvent = render;
}

/**
 * @param {string} tag
 * @param {Record<string, any>} [props] Attributes, `on…` handlers, and a `key` that tells elements apart.
 * @param {(Child | Child[])[]} children
 * @returns {View}
 */
export function h(tag, props = {}, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  return { tag, props, children: shown.map((child) => (typeof child === "object" && child ? child : String(child))) };
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Record<string, any>} [props]
 */
export function button(label, action, props = {}) {
  return h("button", { type: "button", onclick: action, ...props }, label);
}

/**
 * A player's name: not for a browser to translate, nor to reorder the words around it.
 * @param {string} name
 */
export function playerName(name) {
  return h("bdi", { translate: "no" }, name);
}

/**
 * @param {Element} parent
 * @param {(View | string)[]} views
 */
export function patch(parent, views) {
  const wantedKeys = new Set(views.map((view) => typeof view !== "string" && view.props.key));
  for (const node of [...parent.childNodes]) {
    const key = renderedAs.get(node)?.props.key;
    if (key !== undefined && !wantedKeys.has(key)) node.remove();
  }
  views.forEach((view, index) => {
    let node = /** @type {ChildNode | undefined} */ (parent.childNodes[index]);
    if (!node || !canShow(node, view)) {
      const created = create(view);
      // Keep an element that has a key, since a later child may still want it.
      if (node && renderedAs.get(node)?.props.key === undefined) node.replaceWith(created);
      else parent.insertBefore(created, node ?? null);
      node = created;
    }
    if (typeof view !== "string") update(/** @type {Element} */ (node), view);
    else if (node.nodeValue !== view) node.nodeValue = view;
  });
  while (parent.childNodes.length > views.length) parent.lastChild?.remove();
}

/**
 * @param {Node} node
 * @param {View | string} view
 */
function canShow(node, view) {
  if (typeof view === "string") return node instanceof Text;
  const rendered = renderedAs.get(node);
  return rendered?.tag === view.tag && rendered.props.key === view.props.key;
}

/** @param {View | string} view */
function create(view) {
  if (typeof view === "string") return document.createTextNode(view);
  if (SVG_TAGS.includes(view.tag)) return document.createElementNS("http://www.w3.org/2000/svg", view.tag);
  return document.createElement(view.tag);
}

/**
 * @param {Element} element
 * @param {View} view
 */
function update(element, view) {
  const old = renderedAs.get(element)?.props ?? {};
  const typedIn = TYPED_IN.filter((name) => name in view.props && element.matches("input, select, textarea"));
  for (const name of new Set([...Object.keys(old), ...Object.keys(view.props)])) {
    const value = view.props[name];
    if (name === "key" || value === old[name] || typedIn.includes(name)) continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value && handler(value) });
    else if (value === undefined || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  renderedAs.set(element, view);
  patch(element, view.children);
  // A select can take its value only once it has its options.
  for (const name of typedIn) {
    if (Reflect.get(element, name) !== view.props[name]) Reflect.set(element, name, view.props[name]);
  }
}

/** @param {(event: Event) => unknown} action */
function handler(action) {
  return async (/** @type {Event} */ event) => {
    const done = action(event);
    afterEvent();
    if (done instanceof Promise) await done.then(afterEvent);
  };
}
