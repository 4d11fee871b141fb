"""Starts `xref serve` on a free port, and prints its response to each URL.

An HTML page is printed as the visible text of its <main> element, without the outline and the
navigation controls.
"""

import argparse
import contextlib
import html
import http.client
import re
import shlex
import subprocess
import urllib.parse

OUTLINE_PATTERN = re.compile(r"<aside.*?</aside>", re.S)
CONTROLS_PATTERN = re.compile(r"<(nav|form) class=\"(chips|tabs|fields).*?</\1>", re.S)


@contextlib.contextmanager
def start_server(*arguments):
    """Runs `xref serve` with `arguments`, and yields its port."""
    command = ["xref", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield urllib.parse.urlsplit(process.stdout.readline().split()[-1]).port
        finally:
            process.terminate()


def fetch_url(port, url, headers=None):
    """Returns the response to a GET request, and its body as bytes."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    with contextlib.closing(connection):
        connection.request("GET", urllib.parse.quote(url, safe="/?&=%:"), headers=headers or {})
        response = connection.getresponse()
        return response, response.read()


def strip_tags(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def extract_page_text(markup):
    content = re.search(r"<main>(.*)</main>", markup, re.S).group(1)
    content = CONTROLS_PATTERN.sub("", OUTLINE_PATTERN.sub("", content))
    content = re.sub(r"</(p|h[123]|div|li|tr)>", "\n", content)
    content = re.sub(r"</td>|(?=<a class=\"path\")|(?=<code>)", " ", content)
    return "\n".join(line.rstrip() for line in strip_tags(content).splitlines() if line.strip())


def find_link_url(markup, link_text):
    """Returns the href of the first link outside the outline whose text is `link_text`."""
    content = OUTLINE_PATTERN.sub("", markup)
    links = re.findall(r"<a [^>]*?href=\"([^\"]*)\"[^>]*>(.*?)</a>", content)
    for url, label in links:
        if strip_tags(label) == link_text:
            return html.unescape(url)
    raise SystemExit(f"the page has no link with the text '{link_text}'")


def follow_links(port, url, link_texts, headers):
    """Returns the URL that is reached from `url` by following each of `link_texts` in turn."""
    for link_text in link_texts:
        _, body = fetch_url(port, url, headers)
        url = urllib.parse.urljoin(url, find_link_url(body.decode(), link_text)).split("#")[0]
    return url


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", default="", help="arguments for xref serve")
    parser.add_argument("--header", action="append", default=[], help="NAME:VALUE to send")
    parser.add_argument("--headers", action="store_true", help="print the headers and no body")
    parser.add_argument("--markup", action="store_true", help="print pages as HTML")
    parser.add_argument("urls", nargs="+", help="URL, or 'URL >> TEXT' to follow a link from it")
    options = parser.parse_args()
    headers = dict(header.split(":", 1) for header in options.header)

    with start_server(*shlex.split(options.serve)) as port:
        for argument in options.urls:
            start_url, *link_texts = argument.split(" >> ")
            url = follow_links(port, start_url, link_texts, headers)
            response, body = fetch_url(port, url, headers)
            print("HTTP", response.status, response.getheader("Location", ""))
            text = body.decode(response.headers.get_content_charset("utf-8"))
            if options.headers:
                print(response.headers)
            elif "<main>" in text and not options.markup:
                print(extract_page_text(text))
            else:
                print(text)


if __name__ == "__main__":
    main()
