"""A snapshot to HTML bodies and data, and the adapter that hands them to MkDocs.

`generate` gives every `SitePage` and `SiteFile`; `plugin` alone knows MkDocs.

What a view is made from:
- `output`: the values `SitePage`, `SiteFile` and `Fragment`.
- `context.Site`: the wiki, its language, and where everything lives (`site.urls`).
  `site.at(url)` is a `Context`, which gives links relative to that URL and renders templates.
- Templates: `templates/NAME` is "NAME" and `views/templates/NAME` is "views/NAME". They autoescape,
  and see `here` (the Context), `wiki` and `t` (labels). `parts.html` has the shared macros.
- Labels: `labels.toml` and `views/labels.toml`, each line `key = ["English {count}", "中文"]`.
  A key `NAME_one` stands in for `NAME` when `count` is 1.
- Assets: `assets/NAME` is "NAME" and `views/assets/NAME` is "views/NAME". All are published; a page
  or fragment names the scripts (ES modules) and styles that it needs in `assets`. `kgtool.css`
  holds the colours (`--kg-*`) and the shared classes.
- Previews: a link to a page shows that page's `.kg-preview-source` element, or else its opening.

`views` offers `generate(site)`, and `header(here, page)` and `footer(here, page)` for the
fragments above and below a wiki page's text.
"""
