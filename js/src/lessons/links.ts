// Makes a link to another notebook open as a tab of Lab, as a link in a Markdown cell does.

/** The parts of Lab's widget manager that follow links. Other hosts have none of them. */
export interface LinkManager {
  rendermime?: {
    resolver: { resolveUrl(url: string): Promise<string> } | null;
    linkHandler: { handleLink(node: HTMLElement, path: string): void } | null;
  };
}

const IS_ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/\/)/i;

export function connectLinks(root: HTMLElement, { rendermime }: LinkManager): void {
  const links = root.querySelectorAll<HTMLAnchorElement>("a[href]:not([target], [download])");
  for (const link of links) {
    const href = link.getAttribute("href") ?? "";
    const { resolver, linkHandler } = rendermime ?? {};
    link.target = "_blank";
    if (IS_ELSEWHERE.test(href) || !resolver || !linkHandler) continue;
    void resolver.resolveUrl(href).then((path) => linkHandler.handleLink(link, decodeURI(path)));
  }
}
