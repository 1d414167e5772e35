# site.py adds the pages and the navigation.
site_name: cardwright
site_description: Build a card-game rules engine, one capability at a time.
docs_dir: static
copyright: >-
  The names of the sets' cards belong to their publisher, Blizzard Entertainment. This project is
  not affiliated with it or endorsed by it, and ships none of its art or card text.
theme:
  name: material
  font: false # The default fonts are fetched from the web.
  favicon: book/icon.svg
  icon:
    logo: material/cards
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - navigation.sections
    - navigation.tabs
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/white-balance-sunny, name: Switch to light }
plugins:
  - search
  - offline
extra:
  # Lets search work from a disk. Unless it is named here, `offline` fetches it from the web.
  polyfills: [vendor/iframe-worker/shim.js]
extra_css: [book/book.css, book/front.css, book/cards.css, book/games.css]
extra_javascript: [book/theme.js, book/diagrams.js, book/runs.js, book/gallery.js]
validation:
  nav:
    omitted_files: ignore
