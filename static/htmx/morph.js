// hx-swap="morph" redraws in place. Elements are kept, and with them the focus and what was typed.
"use strict";

const morph = {
  start() {
    htmx.defineExtension("morph", {
      isInlineSwap: (style) => style === "morph",
      handleSwap(style, target, { firstElementChild: fresh }) {
        if (style !== "morph") return false;
        if (fresh) morph.node(target, fresh); // none, if all of the answer went elsewhere
        htmx.process(target);
        return true;
      },
    });
  },

  node(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    } else if (!old.isEqualNode(fresh) && !this.isHeld(old)) {
      this.attributes(old, fresh);
      this.children(old, fresh);
    }
  },

  // A half-filled form must go on saying which values its owner saw.
  isHeld: (field) =>
    field.type === "hidden" && live.isOn && [...(field.form?.elements ?? [])].some(isTyped),

  attributes(old, fresh) {
    for (const { name } of [...old.attributes]) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  },

  children(old, fresh) {
    const spare = [...old.childNodes];
    const pairs = [...fresh.childNodes].map((child) => {
      const kind = this.kindOf(child);
      const at = spare.findIndex((node) => this.kindOf(node) === kind);
      return [at < 0 ? null : spare.splice(at, 1)[0], child];
    });
    spare.forEach((node) => node.remove());

    // Kept elements are moved only if their order changed, since moving one drops its focus.
    let next = null;
    for (const [kept, child] of pairs.reverse()) {
      const inOrder = kept?.nodeType === Node.ELEMENT_NODE && this.precedes(kept, next);
      if (!inOrder) old.insertBefore(kept ?? child, next);
      if (kept) this.node(kept, child);
      next = kept ?? child;
    }
  },

  // htmx goes on listening to an element that loses its hx-get, so none may turn into a plain one.
  kindOf(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    return `${node.nodeName}#${node.getAttribute("id")} ${node.matches("[hx-get], [hx-post]")}`;
  },

  precedes: (a, b) => !b || a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING,
};
