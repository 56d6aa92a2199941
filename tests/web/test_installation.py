"""The manifest and the icons that install the site to a home screen."""

import pytest

pytestmark = pytest.mark.slow
MEASURE_IMAGE = """async (src) => {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.drawImage(image, 0, 0);
  const cornerAlpha = context.getImageData(0, 0, 1, 1).data[3];
  return [`${image.naturalWidth}x${image.naturalHeight}`, cornerAlpha === 255];
}"""


def test_manifest_parses_and_icons_have_declared_sizes(start_server, create_player):
    page = create_player().page
    page.goto(start_server())
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    manifest = page.evaluate(
        "fetch(document.querySelector('[rel=manifest]').href).then((response) => response.json())"
    )
    assert manifest["display"] == "standalone"
    assert manifest["theme_color"] == page.locator("[name=theme-color]").get_attribute("content")
    icons = {(icon["sizes"], icon.get("purpose")): icon["src"] for icon in manifest["icons"]}
    assert set(icons) == {("192x192", None), ("512x512", None), ("512x512", "maskable")}
    # The system applies its own mask to these two kinds, so their corners must be opaque.
    for (size, purpose), icon_url in icons.items():
        assert page.evaluate(MEASURE_IMAGE, icon_url) == [size, purpose == "maskable"]
    apple_icon_url = page.locator("[rel=apple-touch-icon]").get_attribute("href")
    assert page.evaluate(MEASURE_IMAGE, apple_icon_url) == ["180x180", True]
