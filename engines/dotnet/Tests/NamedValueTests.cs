using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class NamedValueTests
    {
        private const string Guard = @"
            name = 'guard'
            inputs.stance.values = ['flee', 'hold_fire', 'fight']
            inputs.orders = { values = ['flee', 'fight'], shared = true }
            targets.foe.fields.stance.values = ['flee', 'hold_fire', 'fight']
            targets.foe.fields.intent = { values = ['flee', 'hold_fire', 'fight'], lazy = true }
            actions.attack = { target = 'foe', when = 'stance.fight and target.stance.hold_fire and target.intent.flee' }";

        // In another order than the brain's, and with a member that the brain lacks.
        private enum Stance { Fight, Flee, HoldFire, Dance }

        public static void AValueIsSetByNameByEnumOrByIndex(Fixture fixture)
        {
            var agent = fixture.Spawn(null, Guard);
            agent.Set("stance", "fight");
            Equal(2, agent.Get("stance"));
            agent.Set("stance", Stance.HoldFire);
            Equal("hold_fire", agent.GetName("stance"));
            agent.Set("stance", 0);
            Equal("flee", agent.GetName("stance"));
            fixture.Crowd.SetShared("orders", Stance.Fight);
            Equal(1, fixture.Crowd.GetShared("orders"));
            var foe = fixture.Crowd.AddTarget("foe", "wolf");
            foe.Set("stance", Stance.Fight);
            Equal("fight", foe.GetName("stance"));
            Refuses(Status.Refused, () => agent.Set("stance", Stance.Dance));
        }

        public static void AnEnumIsSensedByNameThroughAReload(Fixture fixture)
        {
            // This brain comes first, so the crowd numbers the fields' values otherwise than the guard's brain does.
            const string Values = "values = ['fight', 'flee', 'hold_fire']";
            fixture.Crowd.AddBrain(Brain.Parse($"name = 'other'\ntargets.foe.fields = {{ stance.{Values}, intent = {{ {Values}, lazy = true }} }}\nactions.idle = {{}}"));
            var soldier = new Soldier();
            var agent = fixture.Spawn(soldier, Guard);
            var foe = fixture.Crowd.AddTarget("foe", new Foe());
            Equal("1 attack wolf", fixture.Tick());
            agent.SetSensor("foe", "intent", null);
            Equal("", fixture.Tick());

            fixture.Crowd.RemoveBrain("other");
            fixture.Crowd.Reload(Brain.Parse(Guard.Replace("'flee', 'hold_fire', 'fight'", "'hold_fire', 'fight', 'flee'")));
            Equal("", fixture.Tick());
            Equal(("fight", "hold_fire"), (agent.GetName("stance"), foe.GetName("stance")));

            soldier.Stance = Stance.Dance;
            fixture.Tick();
            Holds("`dance` is not among the `values`", fixture.TakeErrors());
        }

        private sealed class Soldier
        {
            [Sense] public Stance Stance = Stance.Fight;

            private readonly Stance intent = Stance.Flee;

            [Sense("foe.intent")] public Stance IntentOf(Target _) => intent;
        }

        private sealed class Foe
        {
            [Sense] public Stance Stance { get; } = Stance.HoldFire;

            [Sense] public Stance Intent { get; } = Stance.Flee;

            public override string ToString() => "wolf";
        }
    }
}
