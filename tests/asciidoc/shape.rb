# Makes Asciidoctor write the shape of each document, as JSON, in the place of its HTML.
require 'cgi'
require 'json'
require 'asciidoctor/converter/html5'

module Shape
  def convert_document(document)
    shape = { context: 'document', id: document.id, title: (plain document.header&.title) }
    JSON.generate(pruned(shape.merge(blocks: shapes(document.blocks))))
  end

  def plain(html)
    html && CGI.unescapeHTML(html.gsub(%r{ ?<b class="conum">.*?</b>}, '').gsub(/<[^>]+>/, '')).strip
  end

  def pruned(shape)
    shape.reject { |_, value| value.nil? || (value.respond_to?(:empty?) && value.empty?) }
  end

  def shapes(blocks)
    blocks.map { |block| shape block }
  end

  def shape(block)
    block.document.playback_attributes block.attributes
    shape = { context: block.context, id: block.id, roles: block.roles, title: (plain block.title) }
    shape[:caption] = block.caption unless block.context == :admonition
    pruned shape.merge(particulars(block))
  end

  def particulars(block)
    case block.context
    when :section then section block
    when :floating_title then { level: block.level }
    when :dlist then { blocks: block.items.map { |terms, body| description terms, body } }
    when :olist then { style: block.style, blocks: shapes(block.items) }
    when :list_item then { text: (plain block.text), checked: checked(block), blocks: shapes(block.blocks) }
    when :table then table block
    when :image then { uri: block.image_uri(block.attr 'target'), alt: (plain block.alt) }
    when :video, :audio, :toc, :page_break, :thematic_break then {}
    else content block
    end
  end

  def checked(item)
    item.attr?('checked') if item.attr? 'checkbox'
  end

  def section(block)
    depth = block.document.attr('sectnumlevels', 3).to_i
    shown = block.numbered && !block.caption && block.level <= depth
    number = block.sectname == 'part' ? block.sectnum(nil, ':') : block.sectnum if shown
    { level: block.level, name: block.sectname, number: number, blocks: shapes(block.blocks) }
  end

  def description(terms, body)
    shape = { context: 'list_item', terms: terms.map { |term| plain term.text } }
    pruned shape.merge(text: body&.text? ? (plain body.text) : nil, blocks: shapes(body&.blocks || []))
  end

  def content(block)
    shape = { attribution: plain(block.attributes['attribution']), citetitle: plain(block.attributes['citetitle']) }
    shape[:style] = block.style if block.context == :admonition
    shape[:language] = block.attributes['language'] if block.style == 'source' && block.context == :listing
    return shape.merge(blocks: shapes(block.blocks)) if block.content_model == :compound

    shape.merge(text: (plain block.content))
  end

  def table(block)
    rows = block.rows.to_h.transform_values { |part| part.map { |row| row.map { |each| cell each } } }
    rows.merge(columns: block.columns.size)
  end

  def cell(cell)
    shape = { span: [cell.colspan || 1, cell.rowspan || 1], align: [cell.attr('halign'), cell.attr('valign')] }
    return pruned shape.merge(blocks: shapes(cell.inner_document.blocks)) if cell.inner_document

    pruned shape.merge(text: plain(cell.text).gsub(/\n{2,}/, "\n\n"))
  end
end

Asciidoctor::Converter::Html5Converter.prepend Shape
