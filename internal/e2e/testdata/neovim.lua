-- Types into the files of neovim.txtar, and never saves. A failed step ends Neovim with an error.

local function summary()
  local lines = vim.tbl_map(function(d)
    local file = vim.fs.basename(vim.api.nvim_buf_get_name(d.bufnr))
    return ('%s %d:%d-%d %s'):format(file, d.lnum + 1, d.col, d.end_col, d.code)
  end, vim.diagnostic.get())
  table.sort(lines)
  return table.concat(lines, '; ')
end

local function await(step, want, get)
  get = get or summary
  assert(vim.wait(20000, function() return get() == want end, 10), ('%s: got %q, want %q'):format(step, get(), want))
end

local function keys(text) vim.api.nvim_feedkeys(vim.keycode(text), 'nx', false) end

local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(title) ~= nil end })
end

vim.cmd.edit(vim.fn.fnameescape('my infra/main.tf'))
await('attach', 1, function() return #vim.lsp.get_clients({ bufnr = 0 }) end)

keys('gg/"orders" {<CR>lcwsales<Esc>')
await('rename a block', 'main.tf 1:0-34 unsafe-move')
act('Fix unsafe%-move')
await('fix it', '')
assert(vim.fn.search('from = aws_db_instance.orders') > 0, 'the fix wrote no moved block')
keys(':silent 7,$delete<CR>gg/sales<CR>cworders<Esc>')

-- Neovim's columns count bytes, so they are right only if the server's counted UTF-16 units.
keys('Go/* 😀 */ resource "aws_s3_bucket" "media" {<CR>bucket = "acme-media"<CR>}<Esc>')
local twoOwners = 'bucket.yaml 2:0-12 multi-owner; main.tf 7:11-43 multi-owner'
await('add a second owner', twoOwners)

keys('Goresource "<Esc>')
await('break the syntax', 'bucket.yaml 2:0-12 multi-owner; main.tf 10:0-10 syntax; main.tf 7:11-43 multi-owner')
keys('dd')
await('mend it', twoOwners)

keys('7G$')
vim.lsp.buf.hover()
await('hover', true, function()
  local window = vim.b.lsp_floating_preview
  local lines = window and vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true) or {}
  return table.concat(lines, '\n'):find('at my apps/bucket.yaml:2', 1, true) ~= nil
end)

local found = ''
vim.lsp.buf.references({ includeDeclaration = false }, {
  on_list = function(list) found = #list.items .. ' ' .. list.items[1].text end,
})
await('references', '1 kind: Bucket', function() return found end)

act('exception')
await('add an exception',
  'bucket.yaml 2:0-12 multi-owner; main.tf 7:0-28 stale-exception; main.tf 8:11-43 multi-owner')
await('move the cursor', 7, function() return vim.fn.line('.') end)
keys('AThe controller takes over.<Esc>')
await('type the reason', '')

print('all steps passed')
