// Highlights the occurrences of the hovered or focused symbol, and shows its tooltip.
{
  const TOOLTIP_DELAY_MS = 350;
  const SYMBOL_LINK = "a[data-symbol]";
  /** Each key toggles a persistent highlight, whose CSS class is "pin" and the key. */
  const PIN_KEYS = ["2", "3", "4"];

  const symbolIds = findElement(".code")?.dataset.symbols?.split("\n") ?? [];
  const tooltip = createElement("div", { className: "tooltip", role: "tooltip", hidden: true });
  document.body.append(tooltip);

  /** @type {HTMLElement | null} The symbol link that was last hovered or focused. */
  let activeLink = null;
  let tooltipTimer = 0;

  /** @param {HTMLElement | null} link */
  const findOccurrences = (link) =>
    link ? findElements(`a[data-symbol="${link.dataset.symbol}"]`) : [];

  /**
   * Gives `className` to `links` and removes it from every other link.
   * @param {string} className
   * @param {HTMLElement[]} links
   */
  const setHighlight = (className, links) => {
    for (const link of findElements(`a.${className}`)) link.classList.remove(className);
    for (const link of links) link.classList.add(className);
  };

  /**
   * @param {string} view
   * @param {HTMLElement} link
   */
  const getSymbolUrl = (view, link) => {
    const symbolId = encodeURIComponent(symbolIds[Number(link.dataset.symbol)]);
    return new URL(`${view}/${symbolId}${isExport ? ".html" : ""}`, siteRoot).href;
  };

  /** @param {HTMLElement} link */
  const renderTooltipActions = (link) => {
    const actions = [createElement("a", { href: getSymbolUrl("symbol", link) }, "References")];
    if (link.classList.contains("function"))
      actions.push(createElement("a", { href: getSymbolUrl("callers", link) }, "Callers"));
    if (!isExport) {
      const query = encodeURIComponent(`full:"${link.textContent}"`);
      actions.push(createElement("a", { href: `${siteRoot}?q=${query}` }, "Search the text"));
    }
    return createElement("nav", {}, ...actions);
  };

  /**
   * Puts the tooltip below `link`, or above it if it would not fit in the viewport.
   * @param {HTMLElement} link
   */
  const positionTooltip = (link) => {
    // The tooltip's size depends on the space to its right, so it is measured at the origin.
    Object.assign(tooltip.style, { left: "0", top: "0" });
    const linkBounds = link.getBoundingClientRect();
    const maxLeft = document.documentElement.clientWidth - tooltip.offsetWidth - 12;
    const fitsBelow = linkBounds.bottom + tooltip.offsetHeight + 40 < innerHeight;
    const top = fitsBelow ? linkBounds.bottom + 4 : linkBounds.top - tooltip.offsetHeight - 4;
    tooltip.style.left = `${Math.max(12, Math.min(linkBounds.left - 14, maxLeft))}px`;
    tooltip.style.top = `${scrollY + top}px`;
  };

  /** @param {HTMLElement} link */
  const showTooltip = async (link) => {
    // An export has no "about" view, but the references page contains the same summary.
    const url = getSymbolUrl(isExport ? "symbol" : "about", link);
    const summary = await fetchElement(url, ".symbol-summary");
    if (!summary || link !== activeLink) return;
    tooltip.replaceChildren(summary, renderTooltipActions(link));
    tooltip.hidden = false;
    positionTooltip(link);
  };

  const hideTooltip = () => {
    clearTimeout(tooltipTimer);
    tooltip.hidden = true;
  };

  /**
   * Calls `callback` after TOOLTIP_DELAY_MS, and cancels the previously scheduled callback.
   * @param {() => void} callback
   */
  const scheduleTooltipChange = (callback) => {
    clearTimeout(tooltipTimer);
    tooltipTimer = window.setTimeout(callback, TOOLTIP_DELAY_MS);
  };

  /** @param {HTMLElement} link */
  const activateLink = (link) => {
    if (link.dataset.symbol !== activeLink?.dataset.symbol)
      setHighlight("highlighted", findOccurrences(link));
    activeLink = link;
  };

  /**
   * With no active symbol, steps through the definitions or result rows instead.
   * @param {1 | -1} step
   */
  const focusAdjacentOccurrence = (step) => {
    const links = activeLink
      ? findOccurrences(activeLink)
      : findElements(".code a.def, .row:not(.context) a.s");
    hideTooltip();
    getAdjacentItem(links, activeLink ?? document.activeElement, step)?.focus();
  };

  /** @param {string} key */
  const togglePin = (key) => {
    const isPinned = activeLink?.matches(`.pin${key}`);
    setHighlight(`pin${key}`, isPinned ? [] : findOccurrences(activeLink));
  };

  // mouseover would also fire when the keyboard scrolls a link under the pointer.
  addLinkListener("mousemove", SYMBOL_LINK, (link) => {
    if (link !== activeLink) hideTooltip();
    activateLink(link);
    if (tooltip.hidden) scheduleTooltipChange(() => showTooltip(link));
  });
  addLinkListener("mouseout", SYMBOL_LINK, () => scheduleTooltipChange(hideTooltip));
  addLinkListener("focusin", SYMBOL_LINK, activateLink);
  addLinkListener("click", SYMBOL_LINK, hideTooltip);
  tooltip.addEventListener("mouseenter", () => clearTimeout(tooltipTimer));
  tooltip.addEventListener("mouseleave", () => scheduleTooltipChange(hideTooltip));

  bindKey("n", () => focusAdjacentOccurrence(1));
  bindKey("p", () => focusAdjacentOccurrence(-1));
  bindKey("b", () => focusAdjacentOccurrence(-1));
  bindKey("u", () => history.back());
  bindKey("Backspace", () => history.back());
  bindKey("1", () => (tooltip.hidden && activeLink ? showTooltip(activeLink) : hideTooltip()));
  for (const key of PIN_KEYS) bindKey(key, () => togglePin(key));
  bindKey("5", () => PIN_KEYS.forEach((key) => setHighlight(`pin${key}`, [])));
  bindKey("Escape", () => {
    hideTooltip();
    setHighlight("highlighted", []);
    activeLink = null;
  });
}
