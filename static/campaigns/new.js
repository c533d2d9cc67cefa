// Offers the browser's time zone, and fills the skill list from the chosen preset.
{
  const form = document.getElementById("new-campaign");
  const presets = JSON.parse(document.getElementById("presets").textContent);
  const { skills, preset, time_zone: zone } = form.elements;
  const fill = () => (skills.value = presets[preset.value].join("\n"));
  if ("fresh" in form.dataset) {
    zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone || zone.value;
    if (!skills.value) fill();
  }
  form.addEventListener("change", ({ target }) => target.name === "preset" && fill());
}
