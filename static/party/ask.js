// A call is for one thing: a chip, or what is typed beside them.
"use strict";

addEventListener("input", ({ target: { form, name } }) => {
  if (form?.id !== "asking") return;
  if (name === "pick") form.elements.skill.value = "";
  if (name === "skill") form.querySelectorAll("[name=pick]").forEach((chip) => (chip.checked = false));
});
