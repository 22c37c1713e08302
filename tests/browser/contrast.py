"""Finds text that is too faint to read, against a photograph of what is really behind it.

axe-core's own rule works a background out from the styles. Where it cannot, as on the felt's
gradient or for a single character, it reports no violation, and that is much of our text.
"""

from base64 import b64encode

WITHOUT_TEXT = """
    .gin * { -webkit-text-fill-color: transparent !important; text-decoration: none !important }
    .gin text { fill: transparent !important }
"""
FAINT = """async (root, photograph) => {
    const { Color, flattenColors, getContrast } = axe.commons.color;
    const penFor = (width, height) =>
        new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    const bytes = Uint8Array.from(atob(photograph), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const [pen, dab] = [penFor(image.width, image.height), penFor(1, 1)];
    pen.drawImage(image, 0, 0);
    const frame = root.getBoundingClientRect();

    const inkOf = (element) => {
        const { color, fill } = getComputedStyle(element);
        dab.clearRect(0, 0, 1, 1);
        dab.fillStyle = element instanceof SVGElement ? fill : color;
        dab.fillRect(0, 0, 1, 1);
        const [red, green, blue, alpha] = dab.getImageData(0, 0, 1, 1).data;
        let share = alpha / 255;
        for (let one = element; one !== root; one = one.parentElement) {
            share *= getComputedStyle(one).opacity;
        }
        return new Color(red, green, blue, share);
    };
    // The median of nine points, so that a line through the text does not count.
    const ratioOf = (ink, { x, y, width, height }) => [0.2, 0.5, 0.8]
        .flatMap((across) => [0.3, 0.5, 0.7].map((down) => {
            const place = [x + across * width - frame.x, y + down * height - frame.y];
            const ground = new Color(...pen.getImageData(...place, 1, 1).data.slice(0, 3), 1);
            return getContrast(ground, flattenColors(ink, ground));
        }))
        .sort((a, b) => a - b)[4];

    const [texts, faults] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), new Set()];
    let measured = 0;
    while (texts.nextNode()) {
        const { data, parentElement: element } = texts.currentNode;
        if (!data.trim() || element.closest(":disabled, [aria-disabled]")) continue;
        const range = new Range();
        range.selectNodeContents(texts.currentNode);
        for (const line of range.getClientRects()) {
            const { x, y, width, height } = line;
            const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
            if (!width || onTop !== element) continue;
            const { fontSize, fontWeight } = getComputedStyle(element);
            const least = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.66 : 24) ? 3 : 4.5;
            const ratio = ratioOf(inkOf(element), line);
            measured += 1;
            if (ratio < least) faults.add(`faint: ${element.cloneNode().outerHTML} ${data}`);
        }
    }
    return measured ? [...faults] : ["No text was in sight to measure."];
}"""


def faint_text(screen):
    """By WCAG's level AA. The page must have loaded axe-core, for its arithmetic of colours."""
    photograph = screen.root.screenshot(style=WITHOUT_TEXT, scale="css")
    return screen.root.evaluate(FAINT, b64encode(photograph).decode())
