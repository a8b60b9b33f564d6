-- Has wrk post each line of a file once. Arguments: FILE THREADS.
local threads = {}

function setup(thread)
  thread:set("share", #threads)
  table.insert(threads, thread)
end

function init(arguments)
  requests, sent = {}, 0
  local line_number = 0
  for line in io.lines(arguments[1]) do
    if line_number % tonumber(arguments[2]) == share then
      table.insert(requests, wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, line))
    end
    line_number = line_number + 1
  end
  available = #requests
end

function request()
  sent = sent + 1
  return requests[(sent - 1) % available + 1]
end

function done()
  for _, thread in ipairs(threads) do
    if thread:get("sent") > thread:get("available") then
      print("Repeated queries: the file is too short")
    end
  end
end
