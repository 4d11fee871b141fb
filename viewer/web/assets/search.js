// Shows suggestions below the search input. In a static export, it also runs the search.

/** @typedef {{text: string, kind: string, url: string, query?: string}} Suggestion */
/** @typedef {[name: string, kind: string, url: string, weight: number]} ExportedSymbol */

{
  const MAX_SUGGESTIONS = 12;
  const MAX_RESULTS = 100;
  const searchInput = /** @type {HTMLInputElement} */ (findElement(".search input"));
  const suggestionList = /** @type {HTMLElement} */ (findElement(".suggestions"));

  /** @type {Promise<ExportedSymbol[]> | undefined} */
  let exportedSymbols;
  const loadExportedSymbols = () =>
    (exportedSymbols ??= new Promise((resolve) => {
      const script = createElement("script", {
        src: findElement('meta[name="symbols"]')?.getAttribute("content") ?? "",
        onload: () => resolve(Reflect.get(window, "xrefSymbols")),
      });
      document.head.append(script);
    }));

  /**
   * Returns the symbols and files whose name contains `query`, ignoring case, where the match
   * reaches the last component. Matches of that whole component come first; ties are ordered by
   * weight times the fraction of the component that matches.
   * @param {string} query
   * @param {number} limit
   * @returns {Promise<Suggestion[]>}
   */
  const searchExportedSymbols = async (query, limit) => {
    const needle = query.toLowerCase();
    const matches = [];
    for (const [name, kind, url, weight] of await loadExportedSymbols()) {
      const matchOffset = name.toLowerCase().lastIndexOf(needle);
      const componentOffset = name.lastIndexOf(kind === "file" ? "/" : ":") + 1;
      const overlap = matchOffset + needle.length - Math.max(matchOffset, componentOffset);
      if (matchOffset < 0 || overlap < 0) continue;
      const coverage = overlap / (name.length - componentOffset);
      matches.push({ text: name, kind, url, coverage, score: coverage * weight });
    }
    matches.sort(
      (left, right) =>
        Math.floor(right.coverage) - Math.floor(left.coverage) || right.score - left.score,
    );
    return matches.slice(0, limit);
  };

  /**
   * @param {string} query
   * @returns {Promise<Suggestion[]>}
   */
  const fetchSuggestions = async (query) => {
    if (!query.trim()) return [];
    if (isExport) return searchExportedSymbols(query.trim(), MAX_SUGGESTIONS);
    const url = new URL(`api/suggest?q=${encodeURIComponent(query)}`, siteRoot);
    const response = await fetch(url).catch(() => null);
    return response?.ok ? response.json() : [];
  };

  /** @param {Suggestion} suggestion */
  const renderSuggestion = ({ text, kind, url, query }) => {
    const icon = createElement("span", { className: "kind-icon" });
    icon.dataset.kind = kind;
    const link = createElement(
      "a",
      { className: "suggestion", href: new URL(url, siteRoot).href },
      icon,
      createElement("span", { className: "name" }, text),
      createElement("small", {}, kind),
    );
    link.dataset.query = query ?? text;
    return link;
  };

  /** @param {Suggestion[]} suggestions */
  const showSuggestions = (suggestions) => {
    const options = suggestions.map((suggestion, index) =>
      Object.assign(renderSuggestion(suggestion), {
        role: "option",
        id: `suggestion-${index}`,
        tabIndex: -1,
      }),
    );
    suggestionList.replaceChildren(...options);
    suggestionList.hidden = options.length === 0;
    searchInput.ariaExpanded = String(!suggestionList.hidden);
    searchInput.removeAttribute("aria-activedescendant");
  };

  const getSelectedOption = () => findElement('[aria-selected="true"]', suggestionList);

  /** @param {1 | -1} step */
  const moveSelection = (step) => {
    const options = findElements("a", suggestionList);
    const nextOption = getAdjacentItem(options, getSelectedOption(), step);
    for (const option of options) option.ariaSelected = String(option === nextOption);
    searchInput.setAttribute("aria-activedescendant", nextOption?.id ?? "");
  };

  /** @param {string} query */
  const showExportResults = async (query) => {
    searchInput.value = query;
    const results = await searchExportedSymbols(query, MAX_RESULTS);
    findElement("main")?.replaceChildren(
      results.length > 0
        ? createElement("div", { className: "panel" }, ...results.map(renderSuggestion))
        : createElement("p", { className: "empty" }, "No matches."),
    );
  };

  searchInput.addEventListener("input", async () => {
    const query = searchInput.value;
    const suggestions = await fetchSuggestions(query);
    const isCurrent = searchInput.value === query && document.activeElement === searchInput;
    if (isCurrent) showSuggestions(suggestions);
  });
  searchInput.addEventListener("keydown", (event) => {
    const option = getSelectedOption();
    if (event.key === "ArrowDown") moveSelection(1);
    else if (event.key === "ArrowUp") moveSelection(-1);
    else if (event.key === "Escape") searchInput.blur();
    else if (event.key === "Enter" && option) option.click();
    else if (event.key === "Tab" && option) searchInput.value = option.dataset.query ?? "";
    else return;
    event.preventDefault();
  });
  searchInput.addEventListener("blur", () => showSuggestions([]));
  // Keeps the focus in the input; a blur would remove the list before the click event.
  suggestionList.addEventListener("mousedown", (event) => event.preventDefault());
  bindKey("/", () => {
    searchInput.focus();
    searchInput.select();
  });

  const urlQuery = new URLSearchParams(location.search).get("q")?.trim();
  if (isExport && urlQuery) showExportResults(urlQuery);
}
