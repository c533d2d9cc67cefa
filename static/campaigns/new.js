// Offers the browser's time zone, and fills each skill list from the chosen preset or card.
{
  const form = document.getElementById("new-campaign");
  const presets = JSON.parse(document.getElementById("presets").textContent);
  const { skills, bases, preset, system, time_zone: zone } = form.elements;
  const isFresh = "fresh" in form.dataset;
  if (isFresh) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone || zone.value;

  for (const [box, choice] of [[skills, preset], [bases, system]]) {
    // What was typed in stays, after the preset's skills. A list that took their place stays alone.
    let filled = presets[choice.value] ?? [];
    const fill = () => {
      const lines = box.value.split("\n").filter((line) => line.trim());
      const typed = lines.filter((line) => !filled.includes(line));
      const isOwn = box === bases && lines.length > 0 && typed.length === lines.length;
      if (!presets[choice.value] || isOwn) return;
      filled = presets[choice.value];
      box.value = [...new Set([...filled, ...typed])].join("\n");
    };
    if (isFresh && !box.value) fill();
    choice.forEach((radio) => radio.addEventListener("change", fill));
  }
}

document.querySelector("#new-campaign .error")?.scrollIntoView({ block: "center" });
