import { createIcon } from "../art/icons.js";
import { createButton, h } from "./dom.js";
import { _ } from "./gettext.js";
import { showToast } from "./notifications.js";

/**
 * Returns a read-only input that holds `url`, and a button that copies it.
 * @param {string} url @param {string} label The input's accessible name.
 */
export function createCopyField(url, label) {
  const input = h("input", { type: "text", readonly: true, value: url, "aria-label": label });
  input.onfocus = () => input.select();
  const copyUrl = () => {
    input.select();
    // `navigator.clipboard` is undefined over plain http.
    const isCopied = document.execCommand("copy");
    showToast(isCopied ? _("Link copied.") : _("The link is selected: copy it from there."));
  };
  return [input, createButton([createIcon("copy"), _("Copy link")], copyUrl)];
}

/** Returns null without the Web Share API, which plain http lacks. @param {string} url */
export function createShareButton(url) {
  if (!navigator.share) return null;
  // `share` rejects if the share sheet is dismissed.
  const shareUrl = () => navigator.share({ url }).catch(() => {});
  return createButton([createIcon("share"), _("Share")], shareUrl);
}
