// The ways to make elements. Text only ever becomes a text node, so a cell cannot become markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const ITEMS_SHOWN_PER_CLICK = 200;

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

/** A sentence of the data, with its parts at odd positions set as code. */
function prose(parts) {
  return parts.map((part, position) => (position % 2 === 1 ? html("code", {}, part) : part));
}

/** A sentence on what the page does not have, or does not show. */
function remark(text) {
  return html("p", { class: "remark" }, text);
}

function emptyNotice(text) {
  return html("p", { class: "empty" }, text);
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

function searchBox(label, listeners) {
  return html("input", { type: "search", placeholder: label, "aria-label": label, ...listeners });
}

/** The form in which a search compares texts. */
function searchable(text) {
  return text.normalize("NFC").toLowerCase();
}

/** A list that draws its first items, and more each time it is asked to. */
function expandingList(tag, items, firstCount, drawItem) {
  const list = html(tag);

  function showItems(start, count) {
    const end = start + count;
    list.append(...items.slice(start, end).map(drawItem));
    if (end < items.length) list.append(moreButton(end));
  }

  function moreButton(next) {
    const label = say("more", Math.min(items.length - next, ITEMS_SHOWN_PER_CLICK));
    const item = html("li", { class: "more" }, html("button", { click: showMore }, label));
    function showMore() {
      item.remove();
      showItems(next, ITEMS_SHOWN_PER_CLICK);
      list.children[next].querySelector("a")?.focus();
    }
    return item;
  }

  showItems(0, firstCount);
  return list;
}
