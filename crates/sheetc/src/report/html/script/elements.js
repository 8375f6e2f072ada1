// The ways to make elements. Text only ever becomes a text node, so a cell cannot become markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** Flattens a list and drops what is false, missing or empty, so that `condition && child` works. */
function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/** An attribute whose value is a function becomes a listener for the event of that name. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      node.addEventListener(name, value);
    } else if (value != null) {
      node.setAttribute(name, value);
    }
  }
  node.append(...present(children));
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

function setChildren(node, ...children) {
  node.replaceChildren(...present(children));
}

/** A message, with what it quotes between backticks set as code. */
function prose(text) {
  // Splitting at a pattern with a group leaves the quoted parts at the odd positions.
  const parts = text.split(/`([^`]*)`/);
  return parts.map((part, position) => (position % 2 === 1 ? html("code", {}, part) : part));
}

function muted(...children) {
  return html("span", { class: "muted" }, children);
}

function headingRow(...children) {
  return html("div", { class: "head" }, children);
}

function badge(severity, text) {
  return html("span", { class: `badge ${severity}` }, text);
}

function adviceOf(finding) {
  return finding.advice && html("span", { class: "advice" }, prose(finding.advice));
}

function searchBox(label, onInput) {
  return html("input", { type: "search", placeholder: label, "aria-label": label, input: onInput });
}

/** The form in which a search compares texts. */
function searchable(text) {
  return text.normalize("NFC").toLowerCase();
}
