-- FOUNTAIN and CROWD on LÖVE's ParticleSystem.
-- Run: GALLIUM_NOOP=1 GALLIUM_THREAD=0 xvfb-run love .
-- Mesa then discards draw calls and queues no copies of buffers, so drawing is mostly vertex fill.
local SECONDS = 2

local function fountain(texture, count)
  local system = love.graphics.newParticleSystem(texture, math.ceil(count * 1.2) + 10)
  system:setEmissionRate(count / 2)
  system:setParticleLifetime(1.5, 2.5)
  system:setDirection(-math.pi / 2)
  system:setSpread(math.rad(50))
  system:setSpeed(6, 10)
  system:setLinearAcceleration(0, 9.81)
  system:setLinearDamping(0.5)
  system:setRotation(0, 2 * math.pi)
  system:setSpin(-math.pi, math.pi)
  system:setSizes(0.05, 0.2, 0.02)
  system:setColors({ 1, 1, 1, 0 }, { 1, 0.87, 0.53, 1 }, { 1, 0.4, 0, 0.8 }, { 0.27, 0, 0, 0 })
  return system
end

-- Returns the time for each live particle.
local function play(systems, frames)
  local seconds, particles = 0, 0
  for _ = 1, frames do
    local start = love.timer.getTime()
    for _, system in ipairs(systems) do
      system:update(1 / 60)
      love.graphics.draw(system)
    end
    seconds = seconds + love.timer.getTime() - start
    for _, system in ipairs(systems) do
      particles = particles + system:getCount()
    end
  end
  return seconds / particles
end

local function measure(texture, workload, instances, count)
  local systems = {}
  for i = 1, instances do
    systems[i] = fountain(texture, count)
    -- Two generations, since the first lies in memory in an order that later ones do not.
    for _ = 1, 25 do
      systems[i]:update(0.2)
    end
  end
  local frames = math.ceil(100000 / (instances * count))
  local best, finish = math.huge, love.timer.getTime() + SECONDS
  repeat
    best = math.min(best, play(systems, frames))
  until love.timer.getTime() > finish
  print(string.format("%s\tLÖVE\t%.1f\tns", workload, best * 1e9))
  for _, system in ipairs(systems) do
    system:release()
  end
end

function love.run()
  local texture = love.graphics.newImage(love.image.newImageData(8, 8))
  measure(texture, "FOUNTAIN 10k", 1, 10000)
  measure(texture, "FOUNTAIN 100k", 1, 100000)
  measure(texture, "FOUNTAIN 1M", 1, 1000000)
  measure(texture, "CROWD", 2000, 50)
  return function() return 0 end
end

function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end
