// Pencils in the letters or pips that are about to be placed. Tapping a skill adds one.
{
  const redraw = () => {
    let placed = 0;
    for (const row of document.querySelectorAll(".placing > li")) {
      const amount = readNumber(row.querySelector(".stepper input").value) || 0;
      placed += amount;
      row.querySelectorAll("i:not(.on)").forEach((box, n) => box.classList.toggle("pencil", n < amount));
    }
    const count = document.getElementById("placed");
    if (count) count.textContent = sentence("placed", { placed, budget: count.dataset.budget });
  };
  ["input", "htmx:afterRequest", "pageshow"].forEach((type) => addEventListener(type, redraw));
  addEventListener("click", ({ target }) => {
    target.closest(".placing .about")?.parentElement.querySelector("[data-step='1']").click();
  });
}
