// The source view: selects the lines in the URL's fragment, and keeps the outline in step with the
// scroll position.

if (findElement(".code")) {
  const lines = findElements(".code > div > div");

  /** Returns the first and last line of the fragment #12, #12-20 or #Name, or [0, 0]. */
  const getSelectedRange = () => {
    const [, firstText, lastText] = /^#(\d+)(?:-(\d+))?$/.exec(location.hash) ?? [];
    const anchor = document.getElementById(location.hash.slice(1));
    const start = Number(firstText ?? anchor?.closest(".code div")?.id ?? 0);
    const end = Number(lastText ?? start);
    return [Math.min(start, end), Math.max(start, end)];
  };

  const highlightSelection = () => {
    const [firstLine, lastLine] = getSelectedRange();
    for (const line of findElements(".selected")) line.classList.remove("selected");
    for (const line of lines.slice(Math.max(firstLine - 1, 0), lastLine))
      line.classList.add("selected");
  };

  const revealSelection = () => {
    highlightSelection();
    // A range is no element's id, so the browser does not scroll to it.
    if (location.hash.includes("-")) findElement(".selected")?.scrollIntoView();
  };

  addLinkListener("click", "a.line-number", (link, event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [anchorLine] = getSelectedRange();
    const bounds = [Number(link.textContent)];
    if (event.shiftKey && anchorLine) bounds.push(anchorLine);
    history.replaceState(null, "", `#${bounds.sort((left, right) => left - right).join("-")}`);
    highlightSelection();
  });
  addEventListener("hashchange", revealSelection);
  revealSelection();

  /** Measures blocks before lines, because measuring a line forces layout of its block. */
  const findFirstVisibleLine = () => {
    const headerHeight = findElement("header")?.offsetHeight ?? 0;
    /** @param {Element} element */
    const endsBelowHeader = (element) => element.getBoundingClientRect().bottom > headerHeight;
    const block = findElements(".code > div").find(endsBelowHeader);
    return Number(Array.from(block?.children ?? []).find(endsBelowHeader)?.id);
  };

  /** Returns the first selected line if it is visible, and otherwise the first visible line. */
  const findCurrentLine = () => {
    const firstVisibleLine = findFirstVisibleLine();
    const [selectedLine] = getSelectedRange();
    const isSelectionVisible =
      selectedLine >= firstVisibleLine &&
      lines[selectedLine - 1]?.getBoundingClientRect().top < innerHeight;
    return isSelectionVisible ? selectedLine : firstVisibleLine;
  };

  const outline = findElement(".outline");
  const currentSymbolLink = findElement(".current-symbol");
  const toggleButton = findElement(".outline-toggle");
  if (outline && currentSymbolLink && toggleButton) {
    const entries = findElements("nav a", outline).map((link) => ({
      link,
      firstLine: Number(link.getAttribute("href")?.slice(1)),
      lastLine: Number(link.dataset.lastLine),
    }));

    const revealCurrentEntry = () => {
      const link = findElement("[aria-current]", outline);
      const list = link?.parentElement;
      if (!list) return;
      const offset = link.offsetTop - list.scrollTop;
      if (offset < 0 || offset > list.clientHeight - link.offsetHeight)
        list.scrollTop = link.offsetTop - list.clientHeight / 2;
    };

    /** Marks the innermost entry that contains the current line, and names it in the toolbar. */
    const updateCurrentSymbol = () => {
      const line = findCurrentLine();
      const link = entries.findLast((entry) => entry.firstLine <= line && line <= entry.lastLine)?.link;
      const previousLink = findElement("[aria-current]", outline);
      currentSymbolLink.hidden = !link;
      if (link === previousLink) return;
      previousLink?.removeAttribute("aria-current");
      if (!link) return;
      link.setAttribute("aria-current", "location");
      const kindIcon = link.children[0].cloneNode();
      currentSymbolLink.replaceChildren(kindIcon, link.title);
      currentSymbolLink.setAttribute("href", link.getAttribute("href") ?? "");
      revealCurrentEntry();
    };
    addEventListener("scroll", updateCurrentSymbol, { passive: true });
    addEventListener("hashchange", updateCurrentSymbol);
    updateCurrentSymbol();

    const filterInput = /** @type {HTMLInputElement} */ (findElement("input", outline));
    filterInput.addEventListener("input", () => {
      const needle = filterInput.value.toLowerCase();
      for (const { link } of entries) link.hidden = !link.title.toLowerCase().includes(needle);
    });

    // On a narrow screen the outline is a drawer.
    toggleButton.hidden = false;
    toggleButton.addEventListener("click", () => {
      if (outline.classList.toggle("open")) revealCurrentEntry();
    });
    addLinkListener("click", ".outline a", () => outline.classList.remove("open"));
  }
}
