-- Has wrk post each line of a file once. Arguments: FILE THREADS.
local threads = {}

function setup(thread)
  thread:set("share", #threads)
  table.insert(threads, thread)
end

-- Quick, because wrk's first thread is already sending, off the clock, while the next one starts.
function init(arguments)
  next_line, stride = io.lines(arguments[1]), tonumber(arguments[2])
end

function request()
  for turn = 0, stride - 1 do
    local line = not ran_out and next_line()
    ran_out = not line
    query = turn == share and line or query
  end
  return wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, query)
end

function done()
  for _, thread in ipairs(threads) do
    if thread:get("ran_out") then
      print("Repeated queries: the file is too short")
    end
  end
end
