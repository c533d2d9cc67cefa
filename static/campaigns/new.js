// Offers the browser's time zone, and fills the skill list from the chosen preset.
{
  const form = document.getElementById("new-campaign");
  const presets = JSON.parse(document.getElementById("presets").textContent);
  const { skills, preset, time_zone: zone } = form.elements;
  // What was typed in stays, after the preset's skills.
  let filled = presets[preset.value] ?? [];
  const fill = () => {
    const typed = skills.value.split("\n").filter((line) => line.trim() && !filled.includes(line));
    filled = presets[preset.value];
    skills.value = [...new Set([...filled, ...typed])].join("\n");
  };
  if ("fresh" in form.dataset) {
    zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone || zone.value;
    if (!skills.value) fill();
  }
  form.addEventListener("change", ({ target }) => target.name === "preset" && fill());
}
