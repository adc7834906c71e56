"""What a visitor can see, as scripts for the page."""

# The text of each cell within these elements that is cut off, or that lies beyond its card.
OUT_OF_VIEW = """(within) => [...document.querySelectorAll(`:is(${within}) :is(th, td)`)]
    .filter((cell) => cell.checkVisibility())
    .filter((cell) => {
        const [own, card] = [cell, cell.closest(".scroll")].map((e) => e.getBoundingClientRect());
        return cell.scrollWidth > cell.clientWidth + 1 || own.right > card.right + 1;
    })
    .map((cell) => cell.textContent)"""

WIDTH_OF = """async (parent, text) => {
    const span = Object.assign(document.createElement("span"), { textContent: text });
    parent.appendChild(span).getBoundingClientRect(); // which sets its font loading
    await document.fonts.ready;
    return span.offsetWidth;
}"""
