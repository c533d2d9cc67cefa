// Keeps a form that Back brings from being sent twice, or saved over what it never showed.
"use strict";

const back = {
  start() {
    // Back may bring a form that has been sent. Any other visit brings a new one.
    if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") this.remember(null);
    else if (this.seen && history.state?.seen) this.recall(this.seen.value, history.state.seen);
  },

  // A page that is one form keeps what it sent in the browser's history.
  remember(write) {
    history.replaceState(this.seen ? { ...write, seen: this.seen.value } : write, "");
  },

  // Back draws the form as it was or as it is, and the browser then puts back some of what was
  // typed. Only those fields must again say what they were typed over.
  recall(drawn, remembered) {
    const nameIn = (mark) => mark.split(":")[0];
    // What was saved and yet differs now has been changed since, if only back to what it was.
    const over = (mark) => ("next" in history.state ? `${nameIn(mark)}:saved` : mark);
    const before = new Map(remembered.split(" ").map((mark) => [nameIn(mark), over(mark)]));
    const mend = () => {
      const typed = [...this.seen.form.elements].filter(isAltered).map(({ name }) => name);
      const marked = (mark) => (typed.includes(nameIn(mark)) && before.get(nameIn(mark))) || mark;
      this.seen.value = drawn.split(" ").map(marked).join(" ");
      this.remember(history.state);
    };
    this.seen.value = remembered;
    addEventListener("pageshow", mend, { once: true });
  },

  get seen() {
    return live.isOn ? null : byId("page").querySelector("[name=seen]");
  },
};

const isAltered = (field) =>
  field.options
    ? [...field.options].some((option) => option.defaultSelected && !option.selected)
    : /checkbox|radio/.test(field.type)
      ? field.checked !== field.defaultChecked
      : oneLine(field.value ?? "") !== oneLine(field.defaultValue ?? ""); // saving tidies spaces
