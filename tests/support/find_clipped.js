// The body of `clipped` in clipping.py. It runs in the page, and returns a list of faults.
() => {
  const SLACK = 1.5;
  const LONGEST_WORD_IN_EM = 15;
  const WRAPS_ANYWHERE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
  const CONTROLS = "button, .button, input, select, textarea, summary";
  const screenWidth = document.documentElement.clientWidth;
  // What is wider than this cannot be expected to fit inside the page's and a card's padding.
  const widestThatFits = screenWidth - 80;
  const faults = new Set();
  const report = (fault, text) => faults.add(`${fault}: ${text.trim().replace(/\s+/g, " ").slice(0, 60)}`);

  function ancestry(element) {
    const found = [];
    for (let at = element; at && at !== document.documentElement; at = at.parentElement) found.push(at);
    return found;
  }

  function isShown(element) {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    const isOnlySpoken = ancestry(element).some((at) => getComputedStyle(at).clipPath === "inset(50%)");
    return !isOnlySpoken && !element.closest(".spoken, option, textarea *, [inert]");
  }

  /** Letters fill only the middle of their line, and tight lines may share the rest. */
  function inked(box) {
    const margin = box.height * 0.22;
    return { left: box.left, right: box.right, top: box.top + margin, bottom: box.bottom - margin };
  }

  const stickOutSideways = (box, frame) => box.left < frame.left - SLACK || box.right > frame.right + SLACK;
  const stickOutUpOrDown = (box, frame) => box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;

  function common(one, other) {
    const box = {
      left: Math.max(one.left, other.left),
      right: Math.min(one.right, other.right),
      top: Math.max(one.top, other.top),
      bottom: Math.min(one.bottom, other.bottom),
    };
    return box.right - box.left > SLACK && box.bottom - box.top > SLACK ? box : null;
  }

  /** Reports a box that its ancestors or the screen cut. Returns the part that is scrolled into view. */
  function checkBounds(box, parent, text) {
    let inView = box;
    let scrollsSideways = false;
    let scrollsDown = false;
    for (const ancestor of ancestry(parent)) {
      const style = getComputedStyle(ancestor);
      const frame = ancestor.getBoundingClientRect();
      const holdsItsText = ancestor.matches("button, .button, th, td") && style.display !== "contents";
      scrollsSideways ||= ["auto", "scroll"].includes(style.overflowX);
      scrollsDown ||= ["auto", "scroll"].includes(style.overflowY);
      const cutsSideways = !scrollsSideways && (holdsItsText || style.overflowX !== "visible");
      const cutsUpOrDown = !scrollsDown && (holdsItsText || style.overflowY !== "visible");
      if (cutsSideways && stickOutSideways(box, frame)) report("cut off", text);
      if (cutsUpOrDown && stickOutUpOrDown(box, frame)) report("cut off", text);
      if (inView && style.overflow !== "visible") inView = common(inView, frame);
      if (style.position === "fixed") break;
    }
    if (!scrollsSideways && stickOutSideways(box, { left: 0, right: screenWidth })) report("off the screen", text);
    return inView;
  }

  function boxesOf(node, start, end) {
    const range = document.createRange();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  }

  function checkWords(node) {
    if (node.parentElement.closest("code")) return;
    const widestWord = Math.min(widestThatFits, LONGEST_WORD_IN_EM * parseFloat(getComputedStyle(node.parentElement).fontSize));
    for (const word of node.data.matchAll(/[\p{L}\p{M}\p{N}]+(?:[,.'’][\p{L}\p{N}]+)*/gu)) {
      if (WRAPS_ANYWHERE.test(word[0])) continue;
      const parts = boxesOf(node, word.index, word.index + word[0].length);
      const isSplit = parts.some((part) => part.top > parts[0].top + parts[0].height / 2);
      const width = parts.reduce((sum, part) => sum + part.width, 0);
      if (isSplit && width <= widestWord) report("split", word[0]);
    }
  }

  /** A list or a date cannot wrap, so it should have the room that it needs, or all that there is. */
  function checkOneLineControl(control, text) {
    const clone = control.cloneNode(false);
    if (control.selectedOptions?.length) clone.append(control.selectedOptions[0].cloneNode(true));
    Object.assign(clone.style, { position: "absolute", width: "auto", maxWidth: "none", font: getComputedStyle(control).font });
    control.after(clone);
    const needed = clone.getBoundingClientRect().width;
    clone.remove();
    const { width } = control.getBoundingClientRect();
    if (needed > width + 4 * SLACK && width < widestThatFits) report("cut off", text);
  }

  /** A panel or a menu that floats above the page is meant to cover it. */
  function layerOf(element) {
    return ancestry(element).find((ancestor) => {
      const { position, backgroundColor } = getComputedStyle(ancestor);
      const isOpaque = !backgroundColor.startsWith("rgba") && !ancestor.matches(CONTROLS);
      return position === "fixed" || position === "sticky" || (position === "absolute" && isOpaque);
    });
  }

  const pieces = [];
  function add(box, element, parent, text) {
    const inView = checkBounds(box, parent, text);
    if (inView) pieces.push({ box: inView, element, text, layer: layerOf(element instanceof Element ? element : parent) });
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (!node.data.trim() || node.parentElement.matches("textarea") || !isShown(node.parentElement)) continue;
    const [start, end] = [node.data.search(/\S/), node.data.trimEnd().length];
    for (const box of boxesOf(node, start, end)) add(inked(box), node, node.parentElement, node.data);
    checkWords(node);
  }

  for (const control of [...document.querySelectorAll(CONTROLS)].filter(isShown)) {
    // A clear button that is laid over a row, or reaches beyond its badge, hides nothing.
    if (control.matches("button:empty, button.dealer") && getComputedStyle(control).backgroundColor.startsWith("rgba")) continue;
    const text = control.selectedOptions?.[0]?.text || control.innerText || control.name || control.outerHTML;
    add(control.getBoundingClientRect(), control, control.parentElement, text);
    if (control.matches("select, [type=date]")) checkOneLineControl(control, text);
  }

  pieces.forEach((one, index) => {
    for (const other of pieces.slice(index + 1)) {
      if (one.layer !== other.layer || !common(one.box, other.box)) continue;
      if (one.element.contains(other.element) || other.element.contains(one.element)) continue;
      report("overlapped", `${one.text.trim().slice(0, 28)} / ${other.text}`);
    }
  });

  if (document.documentElement.scrollWidth > screenWidth + SLACK) faults.add("the page scrolls sideways");
  return [...faults];
}
