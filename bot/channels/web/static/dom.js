// Building elements. Text only ever enters the page as text nodes.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** An attribute whose value is a function is a listener. Children that are false or empty are left out. */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function icon(name) {
  return shape("svg", { class: "icon", "aria-hidden": true }, shape("use", { href: `static/icons.svg#${name}` }));
}

export function button(attributes, ...children) {
  return element("button", { type: "button", ...attributes }, ...children);
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
