// Panels of which one shows at a time.

import { button, fill, h } from "./dom.js";

/** `panels` has each panel's element by its name. */
export function createTabs(label, panels, onOpen) {
  const names = Object.keys(panels);
  const tabs = names.map((name) => {
    Object.assign(panels[name], { id: `panel-${name}`, role: "tabpanel" });
    panels[name].setAttribute("aria-labelledby", `tab-${name}`);
    return button("", () => open(name), { id: `tab-${name}`, role: "tab", "aria-controls": `panel-${name}` });
  });

  function open(chosen) {
    names.forEach((name, i) => {
      panels[name].hidden = name !== chosen;
      Object.assign(tabs[i], { ariaSelected: name === chosen, tabIndex: name === chosen ? 0 : -1 });
    });
    onOpen(chosen);
  }

  function onkeydown({ key, target }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!by) return;
    const next = (tabs.indexOf(target) + by + tabs.length) % tabs.length;
    open(names[next]);
    tabs[next].focus();
  }

  open(names[0]);
  return {
    element: h("div.tabs", { role: "tablist", "aria-label": label, onkeydown }, tabs),
    open,
    name: (name, ...content) => fill(tabs[names.indexOf(name)], content),
  };
}
