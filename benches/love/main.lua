-- love . CASE.json: prints the median milliseconds of a frame. Outlines take a canvas and 8 taps for each colour.
local ffi = require("ffi")
local g, now = love.graphics, love.timer.getTime
ffi.cdef("void *SDL_GL_GetProcAddress(const char *name);")

local OUTLINE = [[
uniform vec2 reach;
uniform vec3 colour;
vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 screen) {
  vec2 d = reach * 0.70710678;
  float a = Texel(tex, uv + vec2(reach.x, 0.0)).a;
  a = max(a, Texel(tex, uv - vec2(reach.x, 0.0)).a);
  a = max(a, Texel(tex, uv + vec2(0.0, reach.y)).a);
  a = max(a, Texel(tex, uv - vec2(0.0, reach.y)).a);
  a = max(a, Texel(tex, uv + d).a);
  a = max(a, Texel(tex, uv - d).a);
  a = max(a, Texel(tex, uv + vec2(d.x, -d.y)).a);
  a = max(a, Texel(tex, uv - vec2(d.x, -d.y)).a);
  vec4 body = Texel(tex, uv);
  return body + vec4(colour, 1.0) * a * (1.0 - body.a);
}]]

local function read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

-- Enough JSON for what the benchmark writes.
local function field(json, key)
  return json:match('"' .. key .. '":"?([^",}]+)')
end

local function rgb(hex)
  local function channel(at) return tonumber(hex:sub(at, at + 1), 16) / 255 end
  return { channel(2), channel(4), channel(6) }
end

-- Opens the window and returns a function that draws the case moved right by dx.
local function load(path)
  local json = read(path)
  local w, h = json:match('"size":%[(%d+),(%d+)%]')
  w, h = tonumber(w), tonumber(h)
  assert(love.window.setMode(w, h, { vsync = 0, borderless = true, stencil = false }))
  if field(json, "workload") == "lights" then return require("lights")(json, path, field, rgb, read) end
  g.setDefaultFilter(field(json, "smooth") == "true" and "linear" or "nearest")

  local images, plain, groups = {}, {}, {}
  for item in json:match('"sprites":(.*)'):gmatch("%b{}") do
    local name, colour = field(item, "image"), field(item, "outline")
    if not images[name] then
      images[name] = g.newImage(love.filesystem.newFileData(read(path:gsub("[^/]*$", "") .. name), name))
    end
    if colour and not groups[colour] then
      groups[colour] = { colour = rgb(colour) }
      groups[#groups + 1] = groups[colour]
    end
    local image, list = images[name], colour and groups[colour] or plain
    list[#list + 1] = {
      image = image, x = field(item, "x") + 0, y = field(item, "y") + 0, turn = math.rad(field(item, "rotation")),
      scale = field(item, "scale") + 0, ox = image:getWidth() / 2, oy = image:getHeight() / 2,
    }
  end

  local background = rgb(field(json, "background"))
  local batch = field(json, "workload") == "sprites" and g.newSpriteBatch(plain[1].image, #plain, "stream")
  local canvas, shader = g.newCanvas(w, h), g.newShader(OUTLINE)
  canvas:setFilter("nearest")
  shader:send("reach", { field(json, "width") / w, field(json, "width") / h })

  local function drawAll(list, dx)
    for _, s in ipairs(list) do g.draw(s.image, s.x + dx, s.y, s.turn, s.scale, s.scale, s.ox, s.oy) end
  end

  return function(dx)
    g.clear(background)
    if batch then
      batch:clear()
      for _, s in ipairs(plain) do batch:add(s.x + dx, s.y, s.turn, s.scale, s.scale, s.ox, s.oy) end
      g.draw(batch)
    else
      drawAll(plain, dx)
    end
    for _, group in ipairs(groups) do
      g.setCanvas(canvas)
      g.clear(0, 0, 0, 0)
      drawAll(group, dx)
      g.setCanvas()
      g.setShader(shader)
      shader:send("colour", group.colour)
      g.setBlendMode("alpha", "premultiplied")
      g.draw(canvas)
      g.setBlendMode("alpha")
      g.setShader()
    end
    g.flushBatch()
  end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

function love.run()
  local draw = load(love.arg.parseGameArguments(arg)[1])
  -- LÖVE can read back only canvases, and one more canvas would be extra work.
  local readPixels = ffi.cast("void (*)(int, int, int, int, unsigned, unsigned, void *)",
    ffi.C.SDL_GL_GetProcAddress("glReadPixels"))
  local RGBA, UNSIGNED_BYTE, pixel, dx = 0x1908, 0x1401, ffi.new("uint8_t[4]"), 0

  local function frames(seconds)
    local times, stop = {}, now() + seconds
    repeat
      local start = now()
      dx = 1 - dx
      draw(dx)
      readPixels(0, 0, 1, 1, RGBA, UNSIGNED_BYTE, pixel)
      times[#times + 1] = (now() - start) * 1000
    until now() > stop
    return times
  end
  frames(0.3)
  local times = frames(tonumber(os.getenv("MEASURE_S") or 2))
  table.sort(times)
  print(("%.2f"):format(times[math.floor(#times / 2) + 1]))
  return function() return 0 end
end
