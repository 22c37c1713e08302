"""The serious faults that axe-core finds on a screen, and any text that is too faint to read.

Left to itself, axe's rule on contrast cannot fail here, for two reasons. JupyterLab's body has no
height and hides its overflow, so axe takes the whole page to be hidden. And where it cannot work a
background out from the styles, as on the felt's gradient or for a single character, it only lists
the text as "incomplete". That text is measured here, against a photograph of what is behind it.
"""

from base64 import b64encode

from tests.samples import ROOT

AXE = ROOT / "js/node_modules/axe-core/axe.min.js"
WITHOUT_TEXT = """
    .gin * { -webkit-text-fill-color: transparent !important; text-decoration: none !important }
    .gin text { fill: transparent !important }
"""
# The sprite only defines the card faces, and is half of all the nodes. Selectors are slow to make.
FAULTS = """async (root, photograph) => {
    const { Color, flattenColors, getContrast } = axe.commons.color;
    const { violations, incomplete } = await axe.run(
        { include: root, exclude: ".gin-sprite" },
        {
            resultTypes: ["violations", "incomplete"],
            elementRef: true, selectors: false, preload: false,
            // On purpose, "K♣" is spoken as "king of clubs", and a button's key is not in its name.
            rules: { "label-content-name-mismatch": { enabled: false } },
        },
    );
    const unsure = incomplete.find(({ id }) => id === "color-contrast");
    if (unsure?.error || document.body.clientHeight === 0) {
        throw new Error("axe could not check the contrast.");
    }
    const bytes = Uint8Array.from(atob(photograph), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const pen = new OffscreenCanvas(image.width, image.height)
        .getContext("2d", { willReadFrequently: true });
    pen.drawImage(image, 0, 0);
    const dab = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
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
    // The median along the middle of the text, so that a line through it does not count.
    const ratioOf = (element, { x, y, width, height }) => {
        const row = [x - frame.x, y + height / 2 - frame.y, Math.ceil(width), 1];
        const [{ data }, ink, ratios] = [pen.getImageData(...row), inkOf(element), []];
        for (let at = 0; at < data.length; at += 4) {
            const ground = new Color(data[at], data[at + 1], data[at + 2], 1);
            ratios.push(getContrast(ground, flattenColors(ink, ground)));
        }
        return ratios.sort((a, b) => a - b)[ratios.length >> 1];
    };
    const linesInSight = (element) => [...element.childNodes]
        .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())
        .flatMap((node) => {
            const range = new Range();
            range.selectNodeContents(node);
            return [...range.getClientRects()];
        })
        .filter(({ x, y, width, height }) => width > 0
            && element.contains(document.elementFromPoint(x + width / 2, y + height / 2)));

    const measured = (unsure?.nodes ?? []).flatMap(({ element, html }) => {
        const { fontSize, fontWeight } = getComputedStyle(element);
        const least = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.66 : 24) ? 3 : 4.5;
        const ratio = Math.min(...linesInSight(element).map((line) => ratioOf(element, line)));
        return ratio < least ? [`faint, at ${ratio.toFixed(1)} to 1: ${html}`] : [];
    });
    const reported = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((one) => `${id}: ${one.html} ${one.failureSummary}`));
    return [...reported, ...measured];
}"""


def load_axe(page):
    page.add_script_tag(path=AXE)
    page.add_style_tag(content="body { height: 100vh }")


def axe_faults(screen):
    photograph = screen.root.screenshot(style=WITHOUT_TEXT, scale="css")
    return screen.root.evaluate(FAULTS, b64encode(photograph).decode())
