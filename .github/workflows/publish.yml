name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: publish

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - name: Lint and build every variant
        run: make all pdf
      - name: Add a front page that lists the variants and their PDFs
        working-directory: _build/html
        run: |
          {
            echo '<!DOCTYPE html><html lang="en"><title>GPU guide</title><h1>GPU guide</h1><ul>'
            for variant in */; do
              cp -r "../pdf/$variant" "${variant}pdf"
              echo "<li><a href=\"$variant\">${variant%/}</a>"
              echo "(<a href=\"${variant}pdf/index.pdf\">PDF</a>)</li>"
            done
            echo '</ul></html>'
          } > index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  deploy:
    needs: [tests, build]
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
