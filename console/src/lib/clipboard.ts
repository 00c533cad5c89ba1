/** Also works on plain HTTP, where browsers withhold the clipboard's API. */
export async function copyText(text: string): Promise<void> {
  if (window.isSecureContext) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (document.execCommand("copy")) return;
  document.removeEventListener("copy", fill);
  throw new Error("The browser refused to copy. Select the text, and copy it yourself.");
}
