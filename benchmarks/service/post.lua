-- Has wrk post each line of a file once. Its arguments are one file for each thread.
local threads = {}

function setup(thread)
  table.insert(threads, thread)
  thread:set("number", #threads)
end

-- Quick, because wrk's first thread is already sending, off the clock, while the next one starts.
function init(arguments)
  next_line = io.lines(arguments[number])
  wrk.headers["Content-Type"] = "application/json"
  head = wrk.format("POST"):sub(1, -3) .. "Content-Length: "
end

-- wrk shares the cores with the service, so this does as little as it can.
function request()
  local line = not ran_out and next_line()
  ran_out, query = not line, line or query
  return head .. #query .. "\r\n\r\n" .. query
end

function done()
  for _, thread in ipairs(threads) do
    if thread:get("ran_out") then
      print("Repeated queries: a file is too short")
    end
  end
end
