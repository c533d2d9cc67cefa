// On a long sheet, what is typed in the box leaves only the skills that have a word beginning so.
"use strict";

{
  const plain = (text) => ` ${text.normalize("NFD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;
  const nameOf = (skill) => plain(skill.querySelector("bdi").textContent);
  const box = () => document.querySelector("[data-finds]");
  const narrow = () => {
    const typed = plain(box().value);
    const skills = [...document.querySelectorAll("#skills .skills > li")];
    const begins = skills.filter((skill) => nameOf(skill).includes(typed));
    const found = begins.length ? begins : skills.filter((skill) => nameOf(skill).includes(typed.trim()));
    skills.forEach((skill) => skill.toggleAttribute("hidden", !found.includes(skill)));
    return { found, exact: found.find((skill) => nameOf(skill) === typed) };
  };
  on("input pageshow htmx:afterSwap outbox:changed", () => box() && narrow());
  on("outbox:taken", ({ detail: { form } }) => {
    if (box()?.form !== form) return;
    box().value = "";
    narrow();
  });
  // Enter rolls the one that is left, and never makes a new skill of half a name, or of a slip.
  on("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("[data-finds]")) return;
    const { found, exact } = narrow();
    const isOne = event.target.value.trim() && (exact || found.length === 1);
    event.preventDefault();
    if (isOne) (exact ?? found[0]).querySelector("button")?.click();
    event.target.blur();
  });
}
