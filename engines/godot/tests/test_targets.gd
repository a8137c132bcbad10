extends "crowd_case.gd"
## Target nodes: positions, fields and claims.


func test_distance_is_global_in_2d() -> void:
	var near := add_food(0.0)
	add_food(5.0)
	near.position = Vector2(60, 70)
	var cart := Node2D.new()
	cart.position = Vector2(60, 60)
	add_child(cart)
	var person := Person.new()
	cart.add_child(person)
	var agent := spawn(FORAGER, person)
	tick()
	assert_equal(agent.get_run().target, near)
	assert_near(agent.get_run().score, 0.9)


func test_distance_is_global_in_3d() -> void:
	var tree := Node3D.new()
	tree.position = Vector3(0, 0, 50)
	add_child(tree)
	var apple := Node3D.new()
	apple.position.y = 30
	tree.add_child(apple)
	add_target(apple, &"food").set_field("quality", 1.0)
	var body := CharacterBody3D.new()
	body.position.z = 10
	var agent := spawn(FORAGER, body)
	tick()
	assert_near(agent.get_run().score, 0.5)
	assert_equal(agent.get_run().target_position, Vector3(0, 30, 50))


func test_a_target_is_read_where_it_stands_at_the_first_tick() -> void:
	var agent := spawn(FORAGER)
	var food := add_food(0.0)
	food.get_node("Target").dynamic = false
	food.position.x = 50.0
	tick()
	assert_near(agent.get_run().score, 0.5)


func test_a_dynamic_target_is_read_again() -> void:
	var food := add_food(10.0)
	food.get_node("Target").dynamic = true
	var agent := spawn(FORAGER)
	tick()
	food.position.x = 20.0
	food.quality = 0.5
	tick()
	assert_equal(agent.get_run().target_position.x, 20)
	assert_equal(agent.get_field(&"food", food, "quality"), 0.5)


func test_a_still_target_waits_for_refresh() -> void:
	var food := add_food(10.0)
	food.get_node("Target").dynamic = false
	var agent := spawn(FORAGER)
	tick()
	food.quality = 0.0
	tick()
	assert_equal(agent.get_action(), &"eat")
	food.get_node("Target").refresh()
	tick()
	assert_equal(agent.get_action(), &"idle")


func test_a_field_that_was_set_is_no_longer_read() -> void:
	var food := add_food(0.0)
	food.get_node("Target").dynamic = true
	food.get_node("Target").set_field("quality", 0.25)
	var agent := spawn(FORAGER)
	tick(2)
	assert_equal(agent.get_field(&"food", food, "quality"), 0.25)


func test_capacity_keeps_a_second_agent_out() -> void:
	var target: AppetiteTarget = add_food(10.0).get_node("Target")
	var agents := [spawn(FORAGER), spawn(FORAGER)]
	tick()
	assert_equal(target.get_claimants(), [agents[0]])
	assert_equal(agents[1].get_action(), &"idle")
	target.capacity = 2
	tick()
	assert_equal(target.get_claimants(), agents)


func test_capacity_can_be_handed_back_to_the_brain() -> void:
	var target: AppetiteTarget = add_food(10.0).get_node("Target")
	target.capacity = 0
	spawn(FORAGER)
	spawn(FORAGER)
	tick()
	assert_equal(target.get_claimants().size(), 0)
	target.capacity = -1
	tick()
	assert_equal(target.get_claimants().size(), 1)


func test_a_disabled_target_is_lost_until_enabled() -> void:
	var target: AppetiteTarget = add_food(10.0).get_node("Target")
	spawn(FORAGER)
	tick()
	target.enabled = false
	tick()
	assert_events(["start eat", "end eat target_lost", "start idle"])
	target.enabled = true
	tick()
	assert_events(["end idle outscored", "start eat"])


func test_a_target_can_change_its_kind() -> void:
	var target := add_target(Food.new(), &"seedling")
	spawn(FORAGER)
	tick()
	target.kind = &"food"
	tick()
	assert_events(["start idle", "end idle outscored", "start eat"])


func test_another_node_can_be_the_object_and_carry_a_payload() -> void:
	var food := Food.new()
	add_child(food)
	var target := AppetiteTarget.new()
	target.kind = &"food"
	target.object = food
	target.payload = {"calories": 90}
	add_child(target)
	var agent := spawn(FORAGER)
	tick()
	assert_equal(target.get_object_node(), food)
	assert_equal([agent.get_run().target, agent.get_run().payload], [food, {"calories": 90}])


func test_agents_target_each_other_and_not_themselves() -> void:
	var brain := "targets.friend.agents = true\nactions.greet.target = 'friend'"
	var first := spawn(brain)
	add_target(first.get_parent(), &"friend")
	# This one's target enters the tree before its agent.
	var person := Person.new()
	add_target(person, &"friend")
	var second := spawn(brain, person)
	tick()
	assert_equal(first.get_run().target, person)
	assert_equal(second.get_run().target, first.get_parent())


func test_the_nearest_targets_with_room() -> void:
	var foods := [add_food(30.0), add_food(10.0), add_food(20.0), add_food(40.0)]
	foods[2].get_node("Target").capacity = 0
	var agent := spawn(FORAGER)
	tick()
	assert_equal(agent.get_nearest(&"food", 2), [foods[1], foods[0]])


func test_a_further_claim_lasts_until_the_action_ends() -> void:
	add_food(10.0)
	var dessert := add_food(20.0)
	var agent := spawn(FORAGER)
	tick()
	assert_equal(agent.claim(&"food", dessert), OK)
	assert_equal(dessert.get_node("Target").get_claimants(), [agent])
	agent.cancel()
	assert_equal(dessert.get_node("Target").get_claimants(), [])
