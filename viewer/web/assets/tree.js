// Expands a node of a call or class hierarchy by inserting the tree from that node's own page.

addLinkListener("click", "a.expand", async (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const listItem = /** @type {HTMLElement} */ (link.closest("li"));
  const isExpanding = link.ariaExpanded !== "true";
  link.ariaExpanded = String(isExpanding);
  const subtree = isExpanding ? await fetchElement(link.href, ".tree") : null;
  findElement(":scope > .tree", listItem)?.remove();
  if (isExpanding && !subtree) location.assign(link.href);
  // The user may have collapsed the node during the fetch.
  else if (subtree && link.ariaExpanded === "true") listItem.append(subtree);
});
