-- Uses the server as a Neovim user would, then writes the buffer and the hover to files.
local function wait(what, condition)
  assert(vim.wait(60000, condition, 20), "timed out: " .. what)
end

local function shows(text)
  return function()
    return vim.fn.search("\\V" .. text, "nw") > 0
  end
end

local function take(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(title, 1, true) ~= nil
    end,
  })
end

vim.cmd.edit("questions.sql")
wait("diagnostics", function()
  return #vim.diagnostic.get(0) > 0
end)
vim.fn.search("ho_tenn")
take("to ho_ten")
wait("the fix", shows("ho_ten FROM"))

vim.fn.search("-- ?")
take("Generate")
wait("the answer", shows("COUNT"))

local here = vim.lsp.util.make_position_params(0, vim.lsp.get_clients()[1].offset_encoding)
local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/hover", here, 60000))
vim.fn.writefile(vim.split(reply.result.contents.value, "\n"), "hover.md")

vim.fn.search("COUNT")
vim.cmd.Refine("chỉ khách nữ")
wait("the refinement", shows("Nữ"))
vim.cmd.write()
