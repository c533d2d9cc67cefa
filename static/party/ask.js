// A call is for one thing: a chip, or what is typed beside them.
"use strict";

addEventListener("input", ({ target: { form, name } }) => {
  if (form?.id !== "asking") return;
  if (name === "pick") form.elements.skill.value = "";
  if (name === "skill") form.querySelectorAll("[name=pick]").forEach((chip) => (chip.checked = false));
});

// A call that went on in a dialog has used the pick and the modifier too.
on("outbox:saved", ({ detail: { write } }) => {
  if (write.from === byId("asking")?.getAttribute("hx-post")) byId("asking").reset();
});
