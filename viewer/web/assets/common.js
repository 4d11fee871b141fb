// Helpers for the other scripts. All are concatenated into xref.js, with this file first.
/* exported siteRoot, isExport, findElement, findElements, createElement, fetchElement,
   getAdjacentItem, bindKey, addLinkListener */
"use strict";

/** The URL of the site's top directory. */
const siteRoot = new URL(document.documentElement.dataset.root ?? "./", location.href);
/** Whether the page is part of a static export, which has no server. */
const isExport = document.querySelector('meta[name="symbols"]') !== null;

/**
 * @param {string} selector
 * @param {ParentNode} parent
 * @returns {HTMLElement | null}
 */
function findElement(selector, parent = document) {
  return parent.querySelector(selector);
}

/**
 * @param {string} selector
 * @param {ParentNode} parent
 * @returns {HTMLElement[]}
 */
function findElements(selector, parent = document) {
  return Array.from(parent.querySelectorAll(selector));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Returns the first element that matches `selector` in the page at `url`, with its links made
 * absolute. Returns null if the page cannot be fetched.
 * @param {URL | string} url
 * @param {string} selector
 * @returns {Promise<HTMLElement | null>}
 */
async function fetchElement(url, selector) {
  // Browsers forbid fetch() of file: URLs.
  if (location.protocol === "file:") return null;
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) return null;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const link of findElements("a[href]", page))
    link.setAttribute("href", new URL(link.getAttribute("href") ?? "", url).href);
  return findElement(selector, page);
}

/**
 * Returns the item after or before `currentItem`, wrapping around at the ends. If `currentItem` is
 * not in `items`, returns the first or last item.
 * @param {HTMLElement[]} items
 * @param {Element | null} currentItem
 * @param {1 | -1} step
 */
function getAdjacentItem(items, currentItem, step) {
  const index = items.findIndex((item) => item === currentItem);
  if (index < 0) return items.at(step > 0 ? 0 : -1);
  return items.at((index + step) % items.length);
}

/**
 * Calls `handler` when `key` is pressed without a modifier and outside an input.
 * @param {string} key
 * @param {() => void} handler
 */
function bindKey(key, handler) {
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    handler();
  });
}

/**
 * Handles an event on every link that matches `selector`, including links that are added later.
 * @template {keyof DocumentEventMap} EventType
 * @param {EventType} eventType
 * @param {string} selector
 * @param {(link: HTMLAnchorElement, event: DocumentEventMap[EventType]) => void} handler
 */
function addLinkListener(eventType, selector, handler) {
  document.addEventListener(eventType, (event) => {
    const link = event.target instanceof Element && event.target.closest(selector);
    if (link instanceof HTMLAnchorElement) handler(link, event);
  });
}
