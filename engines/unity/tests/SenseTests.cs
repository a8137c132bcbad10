using System.Linq;
using StandIns;
using UnityEngine;
using static Appetite.Tests.Helpers;

namespace Appetite.Tests
{
    static class SenseTests
    {
        const string Guard = @"inputs.hunger = [0, 100]
            inputs.threats = { range = [0, 4], over = 'intruder' }
            targets.intruder = { fields.in_view = { lazy = true, default = 1 }, sight = { range = 20, angle = 90, when = 'target.in_view' } }
            targets.noise.forget = 3
            actions.chase = { target = 'intruder', claim = false }
            actions.listen = { target = 'noise', claim = false }";

        const string Hider = "inputs.hunger = [0, 100]\nactions.hide.target = 'spot'\n[targets.spot]\ngrid = 2\nwithin = 3\n";

        public static void AnAgentLooksAlongItsTransformOrAsAScriptSays()
        {
            var (guard, thief) = Watch(new Vector3(8, 0, 0));
            Equal("outside_cone", WhyUnseen(guard, thief));
            guard.transform.eulerAngles = new Vector3(0, 90, 0);
            Equal(null, WhyUnseen(guard, thief));
            guard.gameObject.AddComponent<Head>();
            guard.Component.Refresh();
            Equal("outside_cone", WhyUnseen(guard, thief));
        }

        public static void OnlyOtherSolidCollidersOnTheMaskBlockSight()
        {
            var (guard, thief) = Watch(new Vector3(0, 0, 8));
            var line = guard.GetComponent<AppetiteLineOfSight>();
            line.eyeHeight = line.targetHeight = 1;
            // More than a first buffer of hits holds.
            for (var limb = 0; limb < 20; limb++) Ball<Collider>(0, 1, limb % 2 == 0 ? 1 : 7).transform.parent = limb % 2 == 0 ? guard.transform : thief.transform;
            Ball<Collider>(0, 0, 4);
            Ball<Collider>(0, 1, 10);
            Ball<Collider>(0, 1, 3).isTrigger = true;
            Equal(null, WhyUnseen(guard, thief));

            var wall = Ball<Collider>(0, 1, 4);
            Equal("when", WhyUnseen(guard, thief));
            line.enabled = false;
            Equal(null, WhyUnseen(guard, thief));
            line.enabled = true;
            Equal("when", WhyUnseen(guard, thief));
            wall.gameObject.layer = 2;
            Equal(null, WhyUnseen(guard, thief));
        }

        public static void AnAgentWithA2DColliderLooksRightAndCasts2DRays()
        {
            var (guard, thief) = Watch(new Vector3(8, 0, 0));
            guard.gameObject.AddComponent<Collider2D>();
            thief.AddComponent<Collider2D>();
            Equal(null, WhyUnseen(guard, thief));
            Ball<Collider2D>(4, 0, 5);
            Equal("when", WhyUnseen(guard, thief));
            guard.transform.localScale = new Vector3(-1, 1, 1);
            Equal("outside_cone", WhyUnseen(guard, thief));
        }

        public static void AGuardSearchesForADestroyedThiefWhereItLastSawIt()
        {
            var (guard, thief) = Watch(new Vector3(0, 0, 8));
            Engine.Frames(5);
            Ball<Collider>(0, 1.3f, 4);
            thief.transform.position = new Vector3(0, 0, 9);
            Engine.Frames(5);
            Object.Destroy(thief);
            Engine.Frames(5);
            var run = guard.Agent.Run!.Value;
            Equal((true, 8f), (run.Target == null, run.DestinationPosition!.Value.ToUnity().z));
            Engine.Frames(50);
            Equal("chase thief, TargetLost", guard.Events);
        }

        public static void AGuardHidesFromAThiefInTheTurnInWhichItFirstSeesIt()
        {
            var (guard, _) = Watch(new Vector3(0, 0, 8));
            guard.Component.brain = Import(Guard + @"
                targets.spot = { grid = 2, plane = 'xz', within = 4, fields.hidden.lazy = true }
                actions.hide = { target = 'spot', when = 'target.hidden', priority = 1 }");
            var cover = guard.gameObject.AddComponent<AppetiteLineOfSight>();
            (cover.kind, cover.field, cover.hiddenFrom) = ("spot", "hidden", "intruder");
            Ball<Collider>(3.5f, 1, 1);
            Engine.Frames();
            Equal(new System.Numerics.Vector3(4, 0, 0), guard.Agent.Run!.Value.DestinationPosition);

            cover.hiddenFrom = "spot";
            guard.Component.Refresh();
            Engine.Frames();
            Contains("Hidden From must be", Engine.Warnings.Single());
        }

        public static void ANoiseAndAShoutAreOneCallEach()
        {
            var barrel = Ball<Collider>(0, 0, -3).gameObject;
            AppetiteWorld.Emit("noise", barrel, 5);
            var brain = Import(Guard);
            Body near = Npc(brain), far = Npc(brain);
            far.transform.position = new Vector3(9, 0, 0);
            AppetiteWorld.Emit("nois", barrel, 5);
            Engine.Frames();
            Contains("`noise`", Engine.Warnings.Single().Replace('"', '`'));

            AppetiteWorld.Emit("noise", barrel, 5);
            Engine.Frames();
            Equal(("listen ball", ""), (near.Events, far.Events));
            near.Agent.Run!.Value.Tell(10);
            Engine.Frames();
            Equal("listen ball", far.Events);
            AppetiteWorld.Emit("noise", new Vector3(9, 0, 1), 2, awareness: .5f);
            Equal(.5f, far.Agent.GetMemories("noise").Last().Awareness);
        }

        public static void AGridThatStandsUprightIsWarnedOfOnce()
        {
            var brain = Import(Hider);
            Npc(brain);
            Npc(brain);
            Npc(Project.Save("Assets/flat.brain.toml", Hider.Replace("spot", "tile") + "plane = 'xz'"));
            Engine.Frames(3);
            Contains("plane = \"xz\"", Engine.Warnings.Single());
            Engine.Warnings.Clear();
            Npc(brain).Component.facing = FacingAxis.Up2D;
            Engine.Frames();
            Equal(0, Engine.Warnings.Count);
        }

        public static void ALineOfSightForNoLazyFieldIsWarnedOf()
        {
            var (guard, _) = Watch(Vector3.up);
            guard.GetComponent<AppetiteLineOfSight>().field = "in_veiw";
            Engine.Frames();
            Contains("The AppetiteLineOfSight of npc has no effect yet", Engine.Warnings.Single());
        }

        public static void TheInspectorAndTheGizmosShowWhatIsSensed()
        {
            var (guard, thief) = Watch(new Vector3(0, 0, 8));
            Engine.Frames();
            thief.transform.position = new Vector3(0, 0, 30);
            Engine.Frames(5);
            var shown = Inspect(guard);
            Contains("Does not see intruder thief: it is 30.00 away", shown);
            Contains("Remembers intruder thief: awareness", shown);
            Contains("threats is 1, over 1", shown);

            Gizmos.Lines.Clear();
            SenseGizmos.Draw(guard.Component, UnityEditor.GizmoType.Selected);
            var rim = Gizmos.Lines.Where(line => line.color.Equals(Color.cyan)).Select(line => line.to).ToList();
            Near(20, rim.Min(point => point.magnitude), 1e-3);
            Near(-14.142, rim.Min(point => point.x), 1e-3);
            Near(14.142, rim.Min(point => point.z), 1e-3);
            Equal(8f, Gizmos.Lines.Single(line => line.color.Equals(Color.yellow)).to.z);

            var hider = Npc(Project.Save("Assets/flat.brain.toml", Hider + "plane = 'xz'"));
            Engine.Frames();
            Contains("Doing: hide (-2, -2)", Inspect(hider));
        }

        static string Inspect(Body npc) => string.Join("\n", Engine.Paint(new AgentInspector { target = npc.Component }.OnInspectorGUI).Select(item => item.text));

        static (Body guard, GameObject thief) Watch(Vector3 place)
        {
            var guard = Npc(Import(Guard));
            guard.gameObject.AddComponent<AppetiteLineOfSight>().kind = "intruder";
            var thief = Food("thief");
            thief.kind = "intruder";
            thief.transform.position = place;
            return (guard, thief.gameObject);
        }

        static string? WhyUnseen(Body guard, GameObject thief)
        {
            Engine.Frames(5);
            var unseen = guard.Agent.ExplainSight("intruder", thief).Unseen;
            Equal(unseen == null, guard.Agent.GetMemory("intruder", thief) is { IsSeen: true });
            return unseen;
        }

        static T Ball<T>(float x, float y, float z) where T : Component
        {
            var ball = new GameObject("ball").AddComponent<T>();
            ball.transform.position = new Vector3(x, y, z);
            return ball;
        }

        sealed class Head : MonoBehaviour, IFacing
        {
            public System.Numerics.Vector3 Facing => Vector3.up.ToNumerics();
        }
    }
}
