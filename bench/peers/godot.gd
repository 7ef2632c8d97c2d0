# FOUNTAIN and CROWD on Godot 3's CPUParticles. Run: godot3-server --fixed-fps 60 -s godot.gd
extends SceneTree

const SECONDS = 2.0
const WARM_UP_SPEED = 10


func fountain(amount):
	var node = CPUParticles.new()
	node.amount = amount
	node.lifetime = 2.0 # fixed, so that `amount` is the live count, which Godot cannot report
	node.direction = Vector3.UP
	node.spread = 25
	node.initial_velocity = 10
	node.initial_velocity_random = 0.4
	node.gravity = Vector3(0, -9.81, 0)
	node.damping = 0.5
	node.angle = 360
	node.angle_random = 1
	node.angular_velocity = 180
	node.angular_velocity_random = 1
	node.scale_amount_curve = Curve.new()
	for point in [Vector2(0, 0.05), Vector2(0.3, 0.2), Vector2(1, 0.02)]:
		node.scale_amount_curve.add_point(point)
	node.color_ramp = Gradient.new()
	node.color_ramp.offsets = [0, 0.1, 0.6, 1]
	node.color_ramp.colors = [
		Color("00ffffff"), Color("ffffdd88"), Color("ccff6600"), Color("00440000")
	]
	root.add_child(node)
	return node


func step(nodes, speed, frames):
	for node in nodes:
		node.speed_scale = speed
	var start = OS.get_ticks_usec()
	for _frame in frames:
		for node in nodes:
			node.notification(Node.NOTIFICATION_INTERNAL_PROCESS)
	return OS.get_ticks_usec() - start


func measure(workload, instances, amount):
	var nodes = []
	for _instance in instances:
		nodes.append(fountain(amount))
	step(nodes, WARM_UP_SPEED, 130 / WARM_UP_SPEED)
	var particles = instances * amount
	var frames = int(max(100000 / particles, 1))
	var best = INF
	var end = OS.get_ticks_usec() + SECONDS * 1e6
	while OS.get_ticks_usec() < end:
		best = min(best, step(nodes, 1, frames))
	print("%s\tGodot\t%.1f\tns" % [workload, best * 1000.0 / (frames * particles)])
	for node in nodes:
		node.free()


func _idle(_delta):
	measure("FOUNTAIN 10k", 1, 10000)
	measure("FOUNTAIN 100k", 1, 100000)
	measure("FOUNTAIN 1M", 1, 1000000)
	measure("CROWD", 2000, 50)
	quit()
