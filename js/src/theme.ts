// Outside Jupyter, a page is light or dark as the device is.

export function followSystemTheme(): void {
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (document.body.dataset.jpThemeLight = String(!darkness.matches));
  darkness.addEventListener("change", follow);
  follow();
}
