// Tapping a die writes it into the panel's box, which stays the one thing that is sent.
"use strict";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-die], [data-no-dice]");
  if (!button) return;
  const box = document.getElementById("typed-dice");
  box.value = button.dataset.die ? withDie(box.value.trim(), button.dataset) : "";
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

// Enter would otherwise press the form's first button, which is for a skill.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.target.id !== "typed-dice") return;
  event.preventDefault();
  document.getElementById("roll-dice").click();
});

// One more of a die that is there already, or else a new term after the last dice.
function withDie(text, { die: sides, letter }) {
  const [any, die] = [`[dw${letter}]`, `${letter}${sides}`];
  const same = new RegExp(`(^|\\+ *|[^-−\\s] +)(\\d*)${any}${sides}\\b(?! *[x*×] *\\d)`, "i");
  const more = text.replace(same, (_, lead, count) => `${lead}${Number(count || 1) + 1}${die}`);
  if (more !== text) return more;
  const dice = new RegExp(`^.*\\b\\d*${any}(\\d+|%)\\w*( *[x*×] *\\d+)?`, "i");
  if (dice.test(text)) return text.replace(dice, `$&+${die}`);
  return `${die}${/^[^-−+]/.test(text) ? " " : ""}${text}`;
}

// The panel's button shows the modifier, and what else goes with the next roll.
function showWhatIsSet() {
  const [says, form] = [byId("next-roll"), byId("roll")];
  if (!says) return;
  const { modifier, edge, note, real, how } = form.elements;
  const by = readNumber(modifier.value);
  const nameOf = (field) => field.selectedOptions?.[0].text ?? (field.labels[0]?.textContent.trim() || field.placeholder);
  const isSet = [Number(edge?.value), real.checked, how.checked ?? how.value !== "open", note.value.trim()];
  const others = [edge, real, how, note].filter((_, at) => isSet[at]).map(nameOf);
  says.replaceChildren(by === 0 ? "±0" : (signed(by) ?? "?"), ...(others.length ? [badge(others.join(", "))] : []));
  document.documentElement.toggleAttribute("data-modified", by !== 0 || Boolean(isSet[0]));
  says.parentElement.toggleAttribute("data-set", by !== 0 || others.length > 0);
}
on("input change pageshow storage htmx:afterSettle outbox:changed dialog:closed", () =>
  setTimeout(showWhatIsSet),
);
