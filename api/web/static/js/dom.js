// Building elements. Strings always become text nodes, so nobody's text is ever read as markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(fragment(children));
  return element;
}

function fragment(children) {
  const nodes = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) nodes.append(child);
  return nodes;
}

/** `h("p.quiet.small", {lang: "de"}, "Hallo")`. Children that are null or false are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = build(document.createElement(tag), attributes, children);
  if (classes.length) element.classList.add(...classes);
  return element;
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces the content. The focus passes to the new element with the same `data-focus`. */
export function fill(container, ...children) {
  const focus = container.contains(document.activeElement) && document.activeElement.dataset.focus;
  container.replaceChildren(fragment(children));
  if (focus) container.querySelector(`[data-focus="${CSS.escape(focus)}"]`)?.focus({ preventScroll: true });
}

export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function fileButton(label, accept, onFile, attributes) {
  const input = h("input", { type: "file", accept: accept.join(","), hidden: true });
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) onFile(file);
  });
  return [button(label, () => input.click(), attributes), input];
}

/** A wide table scrolls by itself, also by keyboard, so that the page never does. */
export function scrolling(label, table) {
  return h("div.scrolls", { role: "group", "aria-label": label, tabindex: 0 }, table);
}

/** A link to a page of the LMS. It opens apart, since Lesbar may itself stand in a frame there. */
export function outsideLink(label, url, attributes) {
  return (
    /^https?:/i.test(url ?? "") &&
    h("a.outside", { href: url, target: "_blank", rel: "noreferrer", ...attributes }, label)
  );
}

/** A button that unfolds more buttons. They fold away on a click anywhere, and on Escape. */
export function menu(label, items, attributes) {
  const list = h("div.menu", { popover: "auto", onclick: () => list.hidePopover() }, items);
  const opener = h("button.unfolds", { type: "button", ...attributes }, label);
  opener.popoverTargetElement = list;
  list.addEventListener("beforetoggle", () => {
    const { left, bottom } = opener.getBoundingClientRect();
    list.style.setProperty("--left", `${left + scrollX}px`);
    list.style.top = `${bottom + scrollY + 4}px`;
  });
  return [opener, list];
}
