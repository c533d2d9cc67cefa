// A call is for one thing: what is typed, or else a chip or a check.
"use strict";

addEventListener("input", ({ target: { form, name } }) => {
  const { skill, pick, save } = form?.elements ?? {};
  if (!skill || !(pick || save)) return;
  if (name === "pick" || (name === "save" && save.value)) skill.value = "";
  if (name !== "skill") return;
  form.querySelectorAll("[name=pick]").forEach((chip) => (chip.checked = false));
  if (save) save.value = "";
});

// A call that went on in a dialog has used the pick and the modifier too.
on("outbox:saved", ({ detail: { write } }) => {
  if (write.from === byId("asking")?.getAttribute("hx-post")) byId("asking").reset();
});
