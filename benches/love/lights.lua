-- The usual hand-made lighting: for each light, hard shadow polygons in the stencil, then its glow into a light map.
local g = love.graphics

local GLOW = [[
vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 screen) {
  float near = max(1.0 - length(uv * 2.0 - 1.0), 0.0);
  return vec4(tint.rgb * near * near, 1.0);
}]]

return function(json, path, field, rgb, read)
  local w, h = g.getDimensions()
  local image = g.newImage(love.filesystem.newFileData(read(path:gsub("[^/]*$", "") .. "rock.png"), "rock.png"))
  local edge, rocks, lights = {}, {}, {}
  for item in json:match('"edge":(%b[])'):gmatch("%b{}") do
    edge[#edge + 1] = { field(item, "x") + 0, field(item, "y") + 0 }
  end
  for item in json:match('"sprites":(%b[])'):gmatch("%b{}") do
    local rock = { x = field(item, "x") + 0, y = field(item, "y") + 0, turn = math.rad(field(item, "rotation")),
      scale = field(item, "scale") + 0 }
    local c, s = math.cos(rock.turn) * rock.scale, math.sin(rock.turn) * rock.scale
    for i, p in ipairs(edge) do rock[i] = { rock.x + p[1] * c - p[2] * s, rock.y + p[1] * s + p[2] * c } end
    rocks[#rocks + 1] = rock
  end
  for item in json:match('"lights":(%b[])'):gmatch("%b{}") do
    lights[#lights + 1] = { x = field(item, "x") + 0, y = field(item, "y") + 0, radius = field(item, "radius") + 0,
      colour = rgb(field(item, "color")) }
  end
  local background, ambient = rgb(field(json, "background")), rgb(field(json, "ambient"))
  local map, glow, blank = g.newCanvas(w, h), g.newShader(GLOW), g.newImage(love.image.newImageData(2, 2))

  local light
  local function shadows()
    for _, rock in ipairs(rocks) do
      if (rock.x - light.x) ^ 2 + (rock.y - light.y) ^ 2 < (light.radius + 28) ^ 2 then
        for i, a in ipairs(rock) do
          local b = rock[i % #rock + 1]
          local ax, ay, bx, by = a[1] - light.x, a[2] - light.y, b[1] - light.x, b[2] - light.y
          -- Only the edges that face away cast, so the rock itself is lit.
          if ax * by - ay * bx > 0 then
            g.polygon("fill", a[1], a[2], b[1], b[2], b[1] + bx * 60, b[2] + by * 60, a[1] + ax * 60, a[2] + ay * 60)
          end
        end
      end
    end
  end

  return function(dx)
    g.origin()
    g.translate(dx, 0)
    g.setCanvas({ map, stencil = true })
    g.clear(ambient)
    g.setBlendMode("add", "premultiplied")
    for _, each in ipairs(lights) do
      light = each
      g.setScissor(light.x + dx - light.radius, light.y - light.radius, 2 * light.radius, 2 * light.radius)
      g.stencil(shadows)
      g.setStencilTest("equal", 0)
      g.setShader(glow)
      g.setColor(light.colour)
      g.draw(blank, light.x, light.y, 0, light.radius, light.radius, 1, 1)
      g.setShader()
      g.setStencilTest()
    end
    g.setScissor()
    g.setCanvas()
    g.setColor(1, 1, 1)
    g.setBlendMode("alpha")
    g.clear(background)
    for _, rock in ipairs(rocks) do g.draw(image, rock.x, rock.y, rock.turn, rock.scale, rock.scale, 24, 24) end
    g.origin()
    g.setBlendMode("multiply", "premultiplied")
    g.draw(map)
    g.setBlendMode("alpha")
    g.flushBatch()
  end
end
